import { type Json, valueAt } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/quote.js';
import { BRACED_NAME } from '../../../import/listing/inputs.js';
import { itemsAt, type JsonNode, textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { argumentsOf, inputsOf, listingExample, packagesOf, remotesOf, variablesOf } from './parts.js';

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
