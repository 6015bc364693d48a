import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Invocation } from '../../core/invocation/invocation.js';
import { readText } from '../files/read-text.js';

/** Undefined if the arguments name no root, or no folder from `cwd` up has the file. */
export function findProjectRoot({ root, rootOf, name }: Invocation, cwd: string): string | undefined {
  if (root !== undefined) return resolve(cwd, root);
  if (rootOf === undefined) return undefined;
  let nearest: string | undefined;
  for (let folder = cwd; ; folder = dirname(folder)) {
    const file = join(folder, rootOf);
    if (existsSync(file)) {
      if (name === undefined || mentions(file, name)) return folder;
      nearest ??= folder;
    }
    if (dirname(folder) === folder) return nearest;
  }
}

/** As a whole word, so that `db` is not found in `mongodb`. */
function mentions(file: string, name: string): boolean {
  const word = new RegExp(`(?<![\\w-])${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w-])`);
  try {
    return word.test(readText(file) ?? '');
  } catch {
    // The host cannot have read the entry from it either.
    return false;
  }
}
