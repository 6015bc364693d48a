import type { Harness } from '../matrix/schema.js';
import { launchKeys } from './read-entry.js';

const known = new WeakMap<Harness, ReadonlySet<string>>();

/** Every key that the host reads in an entry. */
export function entryKeys(harness: Harness): ReadonlySet<string> {
  let keys = known.get(harness);
  if (!keys) {
    const { entry, timeout, toggle } = harness;
    const all = [...launchKeys(entry), ...entry.otherKeys, entry.envFileKey, timeout?.key, toggle?.key];
    keys = new Set(
      all.filter((key) => key !== undefined && !(key === 'args' && entry.stdio.argsInCommand)) as string[],
    );
    known.set(harness, keys);
  }
  return keys;
}

/** Every value that the host accepts for its type key. */
export function typeValues({ entry }: Harness): string[] {
  const written = [entry.stdio, entry.http, entry.sse, entry.ws].flatMap((shape) => shape?.type ?? []);
  return [...new Set([...written, ...Object.keys(entry.otherTypes)])];
}
