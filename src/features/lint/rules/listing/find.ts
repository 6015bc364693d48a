import { isObject, type Json, member } from '../../../../core/documents/json-value.js';
import { isListing } from '../../../import/listing/listing.js';

const DESCRIPTIVE_KEYS = ['name', 'description', 'version', 'title', 'repository', 'websiteUrl', 'icons', '_meta'];

/** Many programs have a server.json, so its name counts only together with some of a listing's keys. */
export function recognisesListing(file: string, data: Json | undefined): boolean {
  if (isListing(data)) return true;
  if (!/(?:^|[/\\])server\.json$/.test(file)) return false;
  if (data === undefined) return true;
  const keys = isObject(data) ? Object.keys(data) : [];
  const [name, schema] = [member(data, 'name'), member(data, '$schema')];
  if (typeof schema === 'string') return schema.includes('modelcontextprotocol');
  const described = keys.filter((key) => DESCRIPTIVE_KEYS.includes(key)).length;
  if (keys.includes('packages') || keys.includes('remotes')) return described > 0;
  return (
    (described > 1 && described === keys.length) || (typeof name === 'string' && /^[\w-]+\.[\w.-]+\/[^/]/.test(name))
  );
}
