import { type Json, member } from '../../../../core/documents/json-value.js';
import { itemsAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { listingExample, packagesOf, withPackage } from './parts.js';

const QUIET = { runtimeArguments: [{ type: 'positional', value: '--quiet' }] };

export const runtimeHint: Rule<Json> = {
  code: 'listing/runtime-hint',
  example: listingExample(withPackage(QUIET), withPackage({ runtimeHint: 'npx', ...QUIET })),
  *check(listing) {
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
