import { credential } from './credential.js';
import { defaultChoice } from './default-choice.js';
import { recognisesListing } from './find.js';
import { invalid } from './invalid.js';
import { missingHash } from './missing-hash.js';
import { misspeltKey } from './misspelt-key.js';
import { listingName } from './name.js';
import { oldFormat } from './old-format.js';
import { releaseToken } from './release-token.js';
import { runtimeHint } from './runtime-hint.js';
import { unfilled } from './unfilled.js';
import { versionFormat } from './version-format.js';
import { versionRange } from './version-range.js';

export const LISTINGS = {
  recognises: recognisesListing,
  rules: [
    invalid,
    listingName,
    versionRange,
    versionFormat,
    releaseToken,
    oldFormat,
    misspeltKey,
    missingHash,
    runtimeHint,
    unfilled,
    defaultChoice,
    credential,
  ],
};
