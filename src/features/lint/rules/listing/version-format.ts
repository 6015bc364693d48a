import type { Document } from '../../../../core/documents/document.js';
import { member } from '../../../../core/documents/json-value.js';
import { holdsReleaseToken, isSemanticVersion, isVersionRange } from '../../../import/listing/versions.js';
import type { Rule } from '../../rule.js';
import { listingExample } from './parts.js';

export const versionFormat: Rule<Document> = {
  code: 'listing/version-format',
  example: listingExample({ version: 'spring' }),
  *check({ value: listing = null }) {
    const version = member(listing, 'version');
    if (typeof version !== 'string' || version === 'latest' || isVersionRange(version) || holdsReleaseToken(version))
      return;
    if (!isSemanticVersion(version))
      yield { message: 'Write the version as MAJOR.MINOR.PATCH, so that releases sort in order.', path: ['version'] };
  },
};
