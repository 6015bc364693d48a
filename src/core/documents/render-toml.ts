import { stringify } from 'smol-toml';
import type { Addition } from './change.js';
import { isEmptyContainer, isList, isObject, type Json, type KeyPath, membersOf } from './json-value.js';
import { SHORT_LINE } from './lines.js';
import { Refusal } from './refusal.js';

export function renderTomlValue(value: Json): string {
  if (value === null) throw new Refusal('edit/unsupported-value', 'TOML has no null. Leave the field out instead.');
  if (isList(value)) return `[${value.map(renderTomlValue).join(', ')}]`;
  if (!isObject(value)) return stringify({ v: value }).slice('v = '.length).trimEnd();
  return isEmptyContainer(value) ? '{}' : `{ ${membersOf(value).map(renderTomlMember).join(', ')} }`;
}

export function renderTomlMember([step, value]: Addition): string {
  return typeof step === 'string' ? `${renderKey(step)} = ${renderTomlValue(value)}` : renderTomlValue(value);
}

/** The lines of the table at `path` and of its sub-tables, with an empty line before each header. */
export function renderTomlTable(path: KeyPath, table: Json): string[] {
  const name = path
    .filter((step) => typeof step === 'string')
    .map(renderKey)
    .join('.');
  const listed = typeof path.at(-1) === 'number';
  const members = membersOf(table);
  const onlyTables = !listed && members.length > 0 && members.every(([, value]) => isObject(value));
  const lines = onlyTables ? [] : ['', listed ? `[[${name}]]` : `[${name}]`];
  const subTables: string[][] = [];
  for (const [step, value] of members) {
    const line = onlyTables ? undefined : renderTomlMember([step, value]);
    if (line !== undefined && (line.length <= SHORT_LINE || !isObject(value))) lines.push(line);
    else subTables.push(renderTomlTable([...path, step], value));
  }
  return lines.concat(subTables.flat());
}

function renderKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : renderTomlValue(key);
}
