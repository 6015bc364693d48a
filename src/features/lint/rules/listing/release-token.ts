import type { Document } from '../../../../core/documents/document.js';
import { holdsReleaseToken } from '../../../import/listing/versions.js';
import { textAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { listingExample, versioned } from './parts.js';

export const releaseToken: Rule<Document> = {
  code: 'listing/release-token',
  example: listingExample({ version: '${VERSION}' }),
  *check({ value: listing = null }) {
    for (const owner of versioned(listing)) {
      for (const key of ['version', 'identifier']) {
        if (holdsReleaseToken(textAt(owner, key) ?? ''))
          yield { message: `Replace the token in "${key}" before you publish this file.`, path: [...owner.path, key] };
      }
    }
  },
};
