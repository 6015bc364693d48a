import { isList, type Json, member, valueAt } from '../../../../core/documents/json-value.js';
import { findSecretsInText } from '../../../../core/secrets/detect.js';
import { quote } from '../../../../core/secrets/redact.js';
import { BRACED_NAME } from '../../../import/listing/inputs.js';
import { itemsAt, type JsonNode, textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { argumentsOf, inputsOf, listingExample, packagesOf, remotesOf, variablesOf, withPackage } from './parts.js';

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

export const listedCredential: Rule<Json> = {
  code: 'listing/credential',
  example: listingExample(
    withPackage({ environmentVariables: [{ name: 'NOTES_TOKEN', default: ['k3J9x2Lq', '8Zr7Vw1N'].join('') }] }),
    withPackage({ environmentVariables: [{ name: 'NOTES_TOKEN', isSecret: true }] }),
  ),
  *check(listing) {
    for (const input of inputsOf(listing)) {
      for (const key of ['value', 'default']) {
        const text = textAt(input, key)?.replace(BRACED_NAME, '${VARIABLE}') ?? '';
        if (findSecretsInText(text, { key: textAt(input, 'name') }).length > 0)
          yield {
            message:
              'Remove this credential and rotate it. Mark the input with "isSecret", and clients will ask for it.',
            path: [...input.path, key],
          };
      }
    }
  },
};

const REMOTE = { type: 'streamable-http', url: 'https://example.com/{team}/mcp' };

function inputNames(pack: JsonNode): string[] {
  return [...argumentsOf(pack), ...itemsAt(pack, 'environmentVariables')].flatMap((input) => {
    const name = textAt(input, 'name') ?? '';
    return [name, name.replace(/^-+/, ''), textAt(input, 'valueHint') ?? ''];
  });
}

export const unfilled: Rule<Json> = {
  code: 'listing/unfilled',
  example: listingExample(
    { remotes: [REMOTE] },
    { remotes: [{ ...REMOTE, variables: { team: { isRequired: true } } }] },
  ),
  *check(listing) {
    const ownNames = (owner: JsonNode): string[] => variablesOf(owner).map(([name]) => name);
    const templates = [
      ...remotesOf(listing).map((owner) => ({ owner, keys: ['url'], names: ownNames(owner) })),
      ...inputsOf(listing).map((owner) => ({ owner, keys: ['value'], names: ownNames(owner) })),
      ...packagesOf(listing).map((owner) => ({ owner, keys: ['transport', 'url'], names: inputNames(owner) })),
    ];
    for (const { owner, keys, names } of templates) {
      const text = valueAt(owner.value, keys);
      const declared = new Set(names);
      const used = typeof text === 'string' ? [...text.matchAll(BRACED_NAME)].map(([, name = '']) => name) : [];
      const name = used.find((each) => /^[\w-]+$/.test(each) && !declared.has(each));
      if (name)
        yield {
          message: `Nothing declares ${quote(name)}, so it stays in braces. Declare it, or write the value out.`,
          path: [...owner.path, ...keys],
        };
    }
  },
};
