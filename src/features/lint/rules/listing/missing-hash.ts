import { type Json, member } from '../../../../core/documents/json-value.js';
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
