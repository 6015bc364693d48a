import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { member } from '../core/documents/json-value.js';
import { type Via, waysToRun } from '../features/import/listing/convert.js';
import { oneLine } from '../features/import/listing/inputs.js';
import { readListing } from '../features/import/listing/listing.js';
import { thisMachine } from '../io/files/this-machine.js';
import { type Published, searchListings } from '../io/registries/client.js';
import { openRegistry } from '../io/registries/request.js';

export interface SearchMatch {
  readonly name: string;
  readonly version: string;
  readonly status: Published['status'];
  readonly description: string;
  /** The values of `add --via` that the listing offers. */
  readonly via: readonly Via[];
}

interface SearchReport {
  readonly servers: readonly SearchMatch[];
  readonly diagnostics: readonly Diagnostic[];
}

export async function search(term: string, limit: number): Promise<SearchReport> {
  const { found, diagnostics } = await searchListings(openRegistry(thisMachine().env), term, limit);
  return { servers: found.map(summarise), diagnostics };
}

function summarise({ name, version, status, listing }: Published): SearchMatch {
  const read = readListing({ value: listing, place: () => ({}) });
  const description = member(listing, 'description');
  const via = read.ok ? [...new Set(waysToRun(read.value).map((way) => way.via))] : [];
  return { name, version, status, description: typeof description === 'string' ? oneLine(description) : '', via };
}
