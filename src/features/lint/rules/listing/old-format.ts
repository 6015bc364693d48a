import { type Json, member } from '../../../../core/documents/json-value.js';
import type { Rule } from '../../rule.js';
import { listingExample } from './parts.js';

const FORMAT_DATE = '2025-12-11';

function schemaOf(date: string): string {
  return `https://static.modelcontextprotocol.io/schemas/${date}/server.schema.json`;
}

export const oldFormat: Rule<Json> = {
  code: 'listing/old-format',
  example: listingExample({ $schema: schemaOf('2025-07-09') }, { $schema: schemaOf(FORMAT_DATE) }),
  *check(listing) {
    const schema = member(listing, '$schema');
    const date = typeof schema === 'string' ? /\/(\d{4}-\d\d-\d\d)\//.exec(schema)?.[1] : undefined;
    if (date && date < FORMAT_DATE)
      yield { message: `This is the format of ${date}. Set "$schema" to ${schemaOf(FORMAT_DATE)}.`, path: ['$schema'] };
  },
};
