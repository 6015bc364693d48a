import { isObject, type Json, member, valueAt } from '../documents/json-value.js';
import { serversPath } from '../matrix/locate.js';
import type { Target } from '../matrix/target.js';
import { readEntry } from './read-entry.js';

export interface ServerEntry {
  readonly name: string;
  /** From the top of the file. */
  readonly path: readonly string[];
  readonly value: Json;
}

/** The entries that a target reads in a file's data. With no `root`, a per-project scope gives every project's. */
export function serversIn(data: Json | undefined, target: Target, root?: string): ServerEntry[] {
  return serverMaps(data, target, root).flatMap((path) => {
    const servers = valueAt(data, path);
    if (!isObject(servers)) return [];
    const entries = Object.entries(servers).map(([name, value]) => ({ name, path: [...path, name], value }));
    return path.length > 0 ? entries : entries.filter(({ value }) => readEntry(target.harness, value).launch);
  });
}

function serverMaps(data: Json | undefined, target: Target, root: string | undefined): string[][] {
  const { facts, harness } = target;
  if (facts.bareMap && member(data, harness.rootKey) === undefined) return [[]];
  const index = facts.under.indexOf('{projectRoot}');
  if (root !== undefined || index === -1) return [serversPath(target, root ?? '')];
  const projects = valueAt(data, facts.under.slice(0, index));
  return Object.keys(isObject(projects) ? projects : {}).map((key) => serversPath(target, '').with(index, key));
}
