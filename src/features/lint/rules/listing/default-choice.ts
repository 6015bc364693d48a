import { isList, type Json, member } from '../../../../core/documents/json-value.js';
import { textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { inputsOf, listingExample, withPackage } from './parts.js';

function withMode(mode: string) {
  return withPackage({ environmentVariables: [{ name: 'MODE', choices: ['fast', 'safe'], default: mode }] });
}

export const defaultChoice: Rule<Json> = {
  code: 'listing/default-choice',
  example: listingExample(withMode('quick'), withMode('fast')),
  *check(listing) {
    for (const input of inputsOf(listing)) {
      const [fallback, choices] = [textAt(input, 'default'), member(input.value, 'choices')];
      if (fallback !== undefined && isList(choices) && choices.length > 0 && !choices.includes(fallback))
        yield { message: 'Make the default one of the choices, or add it to them.', path: [...input.path, 'default'] };
    }
  },
};
