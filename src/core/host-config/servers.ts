import type { Document } from '../documents/document.js';
import { isObject, type Json, member, valueAt } from '../documents/json-value.js';
import { serversPath } from '../matrix/locate.js';
import { baseName } from '../matrix/machine.js';
import type { Target } from '../matrix/target.js';
import { readEntry } from './read-entry.js';

export interface ServerEntry {
  readonly name: string;
  /** From the top of the file. */
  readonly path: readonly string[];
  readonly value: Json;
}

/** The entries that a target reads in a file. With no `root`, a per-project scope gives every project's. */
export function serversIn(document: Document, target: Target, root?: string): ServerEntry[] {
  return serverMaps(document, target, root).flatMap((path) => {
    const servers = valueAt(document.value, path);
    if (!isObject(servers)) return [];
    const entries = Object.entries(servers).map(([name, value]) => ({ name, path: [...path, name], value }));
    return path.length > 0 ? entries : entries.filter(({ value }) => readEntry(target.harness, value).launch);
  });
}

function serverMaps({ file, value: data }: Document, target: Target, root: string | undefined): string[][] {
  const { facts, harness } = target;
  if (facts.bareMap && member(data, harness.rootKey) === undefined && !isPluginManifest(file, target)) return [[]];
  const index = facts.under.indexOf('{projectRoot}');
  if (root !== undefined || index === -1) return [serversPath(target, root ?? '')];
  const projects = valueAt(data, facts.under.slice(0, index));
  return Object.keys(isObject(projects) ? projects : {}).map((key) => serversPath(target, '').with(index, key));
}

/** A plugin's manifest has top-level objects that look like servers and are none, such as an author with a URL. */
function isPluginManifest(file: string, { facts, harness }: Target): boolean {
  return harness.plugin && facts.files.some(({ path }) => baseName(path) === baseName(file));
}
