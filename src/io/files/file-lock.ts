// Keeps two mcpform processes from writing one file. Hosts ignore these locks, so apply.ts also reads a file again
// just before it replaces it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { error, Failure } from '../../core/diagnostics/diagnostic.js';
import { errorCode, withFileErrors } from './file-failure.js';
import { stagingPath } from './write-text.js';

const WAIT_MS = 60_000;
/** After this long a lock counts as abandoned even if its process id is in use, or cannot be checked from here. */
const ABANDONED_MS = 30_000;
/** A lock is empty between its creation and its first write, or for good if its holder died just then. */
const UNSIGNED_MS = 1000;

const lockPath = (real: string): string => path.join(path.dirname(real), `.${path.basename(real)}.mcpform-lock`);

/** Runs `work` while holding the files at these real paths. Their folders are created, and removed if left empty. */
export function withFileLocks<T>(files: Iterable<string>, work: () => T): T {
  const held: string[] = [];
  const made: [deepest: string, first: string][] = [];
  try {
    // One order for all processes, so that none waits for another that waits for it.
    for (const real of [...new Set(files)].sort()) {
      withFileErrors('write', real, () => acquire(real, (first) => made.unshift([path.dirname(real), first])));
      held.push(real);
    }
    return work();
  } finally {
    for (const real of held) fs.rmSync(lockPath(real), { force: true });
    for (const [deepest, first] of made) removeEmptyFolders(deepest, path.dirname(first));
  }
}

/** Whether a process holds the file, or died while it did. */
export function isLocked(real: string): boolean {
  return fs.existsSync(lockPath(real));
}

/** Removes `folder` and its parents below `limit` for as long as they are empty. */
export function removeEmptyFolders(folder: string, limit: string): void {
  try {
    for (let each = folder; each.length > limit.length; each = path.dirname(each)) fs.rmdirSync(each);
  } catch {
    // It holds something, so it stays.
  }
}

function acquire(real: string, onFolderMade: (first: string) => void): void {
  const lock = lockPath(real);
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; ) {
    const first = fs.mkdirSync(path.dirname(real), { recursive: true });
    if (first) onFolderMade(first);
    try {
      fs.writeFileSync(lock, `${process.pid} ${os.hostname()}`, { flag: 'wx' });
      return;
    } catch (thrown) {
      // ENOENT: another process has just removed the folder, which it had left empty.
      if (errorCode(thrown) === 'ENOENT') continue;
      if (errorCode(thrown) !== 'EEXIST') {
        if (fs.existsSync(lock)) fs.rmSync(lock);
        throw thrown;
      }
    }
    if (!clearIfAbandoned(real)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
  }
  const message = `Another mcpform process is writing this file. If none is running, delete ${lock}.`;
  throw new Failure(error('file/busy', message, { file: real }));
}

/** Removes a dead process's lock, and before that the half-written copy that it may have left. */
function clearIfAbandoned(real: string): boolean {
  const lock = lockPath(real);
  const seen = fs.lstatSync(lock, { throwIfNoEntry: false });
  if (!seen) return true;
  if (seen.isFile() && !isAbandoned(lock, seen)) return false;
  const [folder, staged] = [path.dirname(real), path.basename(stagingPath(real))];
  const leftovers = fs.readdirSync(folder).filter((name) => name.startsWith(staged));
  const now = fs.lstatSync(lock, { throwIfNoEntry: false });
  if (now?.ino !== seen.ino || now.mtimeMs !== seen.mtimeMs) return true;
  for (const name of leftovers) fs.rmSync(path.join(folder, name), { force: true });
  fs.rmSync(lock, { force: true });
  return true;
}

function isAbandoned(lock: string, { size, mtimeMs }: fs.Stats): boolean {
  if (Math.abs(Date.now() - mtimeMs) > (size === 0 ? UNSIGNED_MS : ABANDONED_MS)) return true;
  try {
    const [pid, host] = fs.readFileSync(lock, 'utf8').split(' ');
    if (host !== os.hostname()) return false;
    process.kill(Number(pid), 0);
    return Number(pid) === process.pid;
  } catch (thrown) {
    return errorCode(thrown) === 'ESRCH';
  }
}
