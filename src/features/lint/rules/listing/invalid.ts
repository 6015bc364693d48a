import type { Document } from '../../../../core/documents/document.js';
import type { Rule } from '../../rule.js';
import { shapeFindings } from '../../shape.js';
import { listingFormat } from './format.js';
import { listingExample, withPackage } from './parts.js';

export const invalid: Rule<Document> = {
  code: 'listing/invalid',
  example: listingExample(withPackage({ transport: 'stdio' })),
  *check({ value: listing = null }) {
    yield* shapeFindings(listingFormat(), listing);
  },
};
