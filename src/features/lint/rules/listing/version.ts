// The versions of a listing and of its packages.
import { type Json, member } from '../../../../core/documents/json-value.js';
import { holdsReleaseToken, isSemanticVersion, isVersionRange } from '../../../import/listing/versions.js';
import { type JsonNode, textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { listingExample, packagesOf, withPackage } from './parts.js';

const isMoving = (version: string): boolean => version === 'latest' || isVersionRange(version);

export const versionRange: Rule<Json> = {
  code: 'listing/version-range',
  example: listingExample(withPackage({ version: '^1.0.0' })),
  *check(listing) {
    for (const owner of versioned(listing)) {
      const version = textAt(owner, 'version') ?? '';
      if (isMoving(version))
        yield {
          message: 'Write one exact version, such as 1.0.2, not a range or "latest".',
          path: [...owner.path, 'version'],
        };
    }
  },
};

export const versionFormat: Rule<Json> = {
  code: 'listing/version-format',
  example: listingExample({ version: 'spring' }),
  *check(listing) {
    const version = member(listing, 'version');
    if (typeof version !== 'string' || isMoving(version) || holdsReleaseToken(version)) return;
    if (!isSemanticVersion(version))
      yield { message: 'Write the version as MAJOR.MINOR.PATCH, so that releases sort in order.', path: ['version'] };
  },
};

export const releaseToken: Rule<Json> = {
  code: 'listing/release-token',
  example: listingExample({ version: '${VERSION}' }),
  *check(listing) {
    for (const owner of versioned(listing)) {
      for (const key of ['version', 'identifier']) {
        if (holdsReleaseToken(textAt(owner, key) ?? ''))
          yield { message: `Replace the token in "${key}" before you publish this file.`, path: [...owner.path, key] };
      }
    }
  },
};

/** The listing and its packages: the objects that have a version. */
function versioned(value: Json): JsonNode[] {
  return [{ value, path: [] }, ...packagesOf(value)];
}
