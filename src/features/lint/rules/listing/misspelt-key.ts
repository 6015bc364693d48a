import { closest } from '../../../../core/diagnostics/suggest.js';
import type { Document } from '../../../../core/documents/document.js';
import { isObject } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/quote.js';
import { camelCase } from '../../../import/listing/listing.js';
import type { Located } from '../../located.js';
import type { Rule } from '../../rule.js';
import { listingFormat } from './format.js';
import { inputsOf, listingExample, packagesOf, remotesOf, withPackage } from './parts.js';

export const misspeltKey: Rule<Document> = {
  code: 'listing/misspelt-key',
  example: listingExample(withPackage({ runtime_hint: 'npx' }), withPackage({ runtimeHint: 'npx' })),
  *check({ value: listing = null }) {
    const { shape } = listingFormat();
    const pack = shape.packages.def.innerType.def.element.shape;
    const remote = shape.remotes.def.innerType.def.element.shape;
    const input = Object.assign(
      {},
      ...pack.packageArguments.def.innerType.def.element.def.options.map((each) => each.shape),
    );
    const groups: [Located[], object][] = [
      [[{ value: listing, path: [] }], shape],
      [packagesOf(listing), pack],
      [remotesOf(listing), remote],
      [inputsOf(listing), input],
    ];
    for (const [objects, keys] of groups) {
      const known = Object.keys(keys);
      for (const { value, path } of objects) {
        for (const key of isObject(value) ? Object.keys(value) : []) {
          const meant = known.includes(key) ? undefined : closest(camelCase(key), known);
          if (meant)
            yield { message: `Clients ignore ${quote(key)}. Write "${meant}".`, path: [...path, key], at: 'key' };
        }
      }
    }
  },
};
