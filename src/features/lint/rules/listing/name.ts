import { type Json, member } from '../../../../core/documents/json-value.js';
import { LISTING_NAME } from '../../../import/listing/listing.js';
import type { Rule } from '../../rule.js';
import { listingExample } from './parts.js';

export const listingName: Rule<Json> = {
  code: 'listing/name',
  example: listingExample({ name: 'notes' }),
  *check(listing) {
    const name = member(listing, 'name');
    if (typeof name !== 'string' || (LISTING_NAME.test(name) && name.length <= 200)) return;
    const message =
      'Write the name as NAMESPACE/NAME, such as com.example/notes: at most 200 letters, digits, dots and hyphens, and _ only after the slash.';
    yield { message, path: ['name'] };
  },
};
