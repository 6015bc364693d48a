import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorCode } from './file-failure.js';

/** The path that a write to `file` lands on, through links that dangle and folders that do not exist yet. */
export function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (thrown) {
    const parent = path.dirname(file);
    if (!['ENOENT', 'ENOTDIR'].includes(errorCode(thrown) ?? '') || parent === file) throw thrown;
    const folder = realPath(parent);
    const resolved = path.join(folder, path.basename(file));
    const isLink =
      errorCode(thrown) === 'ENOENT' && fs.lstatSync(resolved, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPath(path.resolve(folder, fs.readlinkSync(resolved))) : resolved;
  }
}

export function stagingPath(real: string): string {
  return path.join(path.dirname(real), `.${path.basename(real)}.mcpform-new`);
}

export interface StagedFile {
  commit(): void;
  /** Does nothing after `commit`. */
  discard(): void;
}

/**
 * Puts the new content on disk beside the file at a real path, where a full disk can do no harm. Call it under
 * `withFileLocks`. Undefined content removes the file. Without `mode`, an existing file keeps its own.
 */
export function stageFile(real: string, content: string | Buffer | undefined, mode?: number): StagedFile {
  if (content === undefined) return { commit: () => fs.rmSync(real, { force: true }), discard: () => {} };
  const staged = stagingPath(real);
  const discard = (): void => fs.rmSync(staged, { force: true });
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const old = fs.statSync(real, { throwIfNoEntry: false });
  // A rename asks only the folder's permission, and would replace a file that its owner made read-only.
  if (old) fs.accessSync(real, fs.constants.W_OK);
  const chown = old && process.getuid ? { uid: old.uid, gid: old.gid } : undefined;
  // The library would follow a link that someone left under this name.
  discard();
  try {
    writeFileAtomic.sync(staged, bytes, { mode: mode ?? old?.mode, chown });
    // The library takes a short write for a whole one, and a full disk gives exactly that.
    if (fs.statSync(staged).size < bytes.length) throw Object.assign(new Error('short write'), { code: 'ENOSPC' });
  } catch (thrown) {
    discard();
    throw thrown;
  }
  return { commit: () => fs.renameSync(staged, real), discard };
}

export function isOpenToOthers(file: string): boolean {
  return process.platform !== 'win32' && (fs.statSync(file).mode & 0o077) !== 0;
}
