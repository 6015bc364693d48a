import type { Document } from '../../../../core/documents/document.js';
import { isList, member } from '../../../../core/documents/json-value.js';
import { textAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { inputsOf, listingExample, withPackage } from './parts.js';

function withMode(mode: string) {
  return withPackage({ environmentVariables: [{ name: 'MODE', choices: ['fast', 'safe'], default: mode }] });
}

export const defaultChoice: Rule<Document> = {
  code: 'listing/default-choice',
  example: listingExample(withMode('quick'), withMode('fast')),
  *check({ value: listing = null }) {
    for (const input of inputsOf(listing)) {
      const [fallback, choices] = [textAt(input, 'default'), member(input.value, 'choices')];
      if (fallback !== undefined && isList(choices) && choices.length > 0 && !choices.includes(fallback))
        yield { message: 'Make the default one of the choices, or add it to them.', path: [...input.path, 'default'] };
    }
  },
};
