import { closest } from '../../../../core/diagnostics/suggest.js';
import type { Json } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import { camelCase } from '../../../import/listing/listing.js';
import { type JsonNode, keysOf } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { listingFormat } from './invalid.js';
import { inputsOf, listingExample, packagesOf, remotesOf, withPackage } from './parts.js';

export const misspeltKey: Rule<Json> = {
  code: 'listing/misspelt-key',
  example: listingExample(withPackage({ runtime_hint: 'npx' }), withPackage({ runtimeHint: 'npx' })),
  *check(listing) {
    const { shape } = listingFormat();
    const pack = shape.packages.def.innerType.def.element.shape;
    const remote = shape.remotes.def.innerType.def.element.shape;
    const input = Object.assign(
      {},
      ...pack.packageArguments.def.innerType.def.element.def.options.map((each) => each.shape),
    );
    const groups: [JsonNode[], object][] = [
      [[{ value: listing, path: [] }], shape],
      [packagesOf(listing), pack],
      [remotesOf(listing), remote],
      [inputsOf(listing), input],
    ];
    for (const [objects, keys] of groups) {
      const known = Object.keys(keys);
      for (const { value, path } of objects) {
        for (const key of keysOf(value)) {
          const meant = known.includes(key) ? undefined : closest(camelCase(key), known);
          if (meant)
            yield { message: `Clients ignore ${quote(key)}. Write "${meant}".`, path: [...path, key], at: 'key' };
        }
      }
    }
  },
};
