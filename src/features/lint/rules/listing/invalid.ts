import type { Document } from '../../../../core/documents/document.js';
import type { Rule } from '../../rule.js';
import { shapeFindings } from '../../shape.js';
import { listingFormat } from './format.js';
import { listingExample, withPackage } from './parts.js';

export const invalid: Rule<Document> = {
  code: 'listing/invalid',
  severity: 'error',
  explanation:
    "A key of `server.json` is missing, or its value does not fit the MCP Registry's format of 2025-12-11. This covers types, lengths, URLs, icons, transports and arguments.",
  example: listingExample(withPackage({ transport: 'stdio' })),
  *check({ value: listing = null }) {
    yield* shapeFindings(listingFormat(), listing);
  },
};
