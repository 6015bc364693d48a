import type { Document } from '../../../../core/documents/document.js';
import { member } from '../../../../core/documents/json-value.js';
import { itemsAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { listingExample, packagesOf, withPackage } from './parts.js';

const QUIET = { runtimeArguments: [{ type: 'positional', value: '--quiet' }] };

export const runtimeHint: Rule<Document> = {
  code: 'listing/runtime-hint',
  example: listingExample(withPackage(QUIET), withPackage({ runtimeHint: 'npx', ...QUIET })),
  *check({ value: listing = null }) {
    for (const pack of packagesOf(listing)) {
      if (itemsAt(pack, 'runtimeArguments').length > 0 && member(pack.value, 'runtimeHint') === undefined)
        yield {
          message: 'Add "runtimeHint", such as "npx" or "docker", to say which program takes these arguments.',
          path: [...pack.path, 'runtimeArguments'],
          at: 'key',
        };
    }
  },
};
