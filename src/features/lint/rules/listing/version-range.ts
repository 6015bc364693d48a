import type { Document } from '../../../../core/documents/document.js';
import { isVersionRange } from '../../../import/listing/versions.js';
import { textAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { listingExample, versioned, withPackage } from './parts.js';

export const versionRange: Rule<Document> = {
  code: 'listing/version-range',
  example: listingExample(withPackage({ version: '^1.0.0' })),
  *check({ value: listing = null }) {
    for (const owner of versioned(listing)) {
      const version = textAt(owner, 'version') ?? '';
      if (version === 'latest' || isVersionRange(version))
        yield {
          message: 'Write one exact version, such as 1.0.2, not a range or "latest".',
          path: [...owner.path, 'version'],
        };
    }
  },
};
