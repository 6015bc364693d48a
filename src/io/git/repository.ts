import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read-text.js';
import { realPath } from '../files/write-text.js';

/** The main work tree of the git repository that holds the folder, or the repository itself if that is bare. */
export function repositoryOf(folder: string): string | undefined {
  const marker = path.join(folder, '.git');
  if (!fs.existsSync(marker)) return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder));
  if (!fs.statSync(marker).isFile()) return folder;
  // A submodule has such a file too, but only a linked work tree has a common folder.
  const own = path.resolve(folder, (readText(marker) ?? '').replace(/^gitdir:/, '').trim());
  const common = readText(path.join(own, 'commondir'));
  if (common === undefined) return folder;
  const shared = realPath(path.resolve(own, common.trim()));
  return path.basename(shared) === '.git' ? path.dirname(shared) : shared;
}
