import type { Document } from '../../../../core/documents/document.js';
import { member } from '../../../../core/documents/json-value.js';
import type { Rule } from '../../rule.js';
import { FORMAT_DATE, listingExample } from './parts.js';

function schemaOf(date: string): string {
  return `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;
}

export const oldFormat: Rule<Document> = {
  code: 'listing/old-format',
  example: listingExample({ $schema: schemaOf('2025-07-09') }, { $schema: schemaOf(FORMAT_DATE) }),
  *check({ value: listing = null }) {
    const schema = member(listing, '$schema');
    const date = typeof schema === 'string' ? /\/(\d{4}-\d\d-\d\d)\//.exec(schema)?.[1] : undefined;
    if (date && date < FORMAT_DATE)
      yield { message: `This is the format of ${date}. Set "$schema" to ${schemaOf(FORMAT_DATE)}.`, path: ['$schema'] };
  },
};
