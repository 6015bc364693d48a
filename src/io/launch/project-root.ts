import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Invocation } from '../../core/invocation/invocation.js';
import { foldersUpFrom } from '../files/folders-up.js';
import { readText } from '../files/read-text.js';

/** Undefined if the arguments name no root, or no folder from `cwd` up has the file. */
export function findProjectRoot({ root, rootOf, name }: Invocation, cwd: string): string | undefined {
  if (root !== undefined) return resolve(cwd, root);
  if (rootOf === undefined) return undefined;
  const candidates = foldersUpFrom(cwd).filter((folder) => existsSync(join(folder, rootOf)));
  return candidates.find((folder) => name === undefined || mentions(join(folder, rootOf), name)) ?? candidates[0];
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
