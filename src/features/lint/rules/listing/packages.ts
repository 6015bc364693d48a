import { type Json, member } from '../../../../core/documents/json-value.js';
import { itemsAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { listingExample, packagesOf, withPackage } from './parts.js';

const BUNDLE = { registryType: 'mcpb', identifier: 'https://example.com/notes.mcpb' };

export const missingHash: Rule<Json> = {
  code: 'listing/missing-hash',
  example: listingExample(withPackage(BUNDLE), withPackage({ ...BUNDLE, fileSha256: '0a'.repeat(32) })),
  *check(listing) {
    for (const { value, path } of packagesOf(listing)) {
      if (member(value, 'registryType') === 'mcpb' && member(value, 'fileSha256') === undefined)
        yield { message: 'Add "fileSha256" with the SHA-256 of the bundle.', path };
    }
  },
};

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
