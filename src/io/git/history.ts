// Reads what some files held at every commit. Only git's plumbing runs, set up so that a repository's config starts nothing.
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { error, Failure } from '../../core/diagnostics/diagnostic.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import type { Environment } from '../../core/matrix/machine.js';
import type { Commit } from '../../features/repair/rotation-list.js';

export interface Repository {
  readonly top: string;
  readonly shallow: boolean;
  /** Those of every ref, parents first, with their changes to the files that match. */
  commits(pathspecs: readonly string[]): Promise<Commit[]>;
  /** Calls `take` for each blob in turn, with undefined for one that a partial clone lacks. */
  readBlobs(ids: readonly string[], take: (id: string, text: string | undefined) => void): Promise<void>;
}

const SAFE_OPTIONS = ['--no-pager', '--no-replace-objects', '-c', 'core.fsmonitor=false'];
/** A partial clone would fetch missing objects, through programs that its config names. */
const SAFE_ENVIRONMENT = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_LITERAL_PATHSPECS: '0' };

export async function openRepository(cwd: string, env: Environment): Promise<Repository> {
  async function git<T>(
    args: string[],
    input: string,
    read: (output: AsyncIterable<Buffer>) => Promise<T>,
  ): Promise<T> {
    const child = spawn('git', [...SAFE_OPTIONS, ...args], {
      cwd,
      env: { ...env, ...SAFE_ENVIRONMENT, GIT_FLUSH: '0' },
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    const ended = new Promise((resolve) => child.on('error', () => resolve('absent')).on('close', resolve));
    child.stdin.on('error', () => {}).end(input);
    const [output, status] = await Promise.all([read(child.stdout), ended]);
    if (status === 0) return output;
    const message =
      status === 'absent'
        ? '--history needs git, which is not on PATH.'
        : args[0] === 'rev-parse'
          ? '--history needs a git repository, and git finds none here that it may read. Run "git status" to see why.'
          : `"git ${args[0]}" failed. The repository may be damaged, or a partial clone: try a full clone.`;
    throw new Failure(error('history/unavailable', message));
  }
  const lines = async (...args: string[]) => (await git(args, '', text)).split('\n').filter((line) => line !== '');
  const [shallow, top = cwd] = await lines('rev-parse', '--is-shallow-repository', '--show-toplevel');

  return {
    top,
    shallow: shallow === 'true',
    async commits(pathspecs) {
      const [listed, remote] = await Promise.all([
        lines('rev-list', '--all', '--date-order', '--reverse', '--timestamp', '--parents'),
        lines('rev-list', '--remotes'),
      ]);
      const pushed = new Set(remote);
      const commits = listed.map((line) => {
        const [time, id = '', parent] = line.split(' ');
        return {
          id,
          time: Number(time),
          parent,
          pushed: pushed.has(id),
          changes: new Map<string, string | undefined>(),
        };
      });
      const pairs = commits.map(({ id, parent }) => (parent ? `${id} ${parent}\n` : `${id}\n`)).join('');
      const options = ['--stdin', '-r', '-z', '--root', '--raw', '--no-renames', '--no-ext-diff', '--no-textconv'];
      const fields = (await git(['diff-tree', ...options, '--', ...pathspecs], pairs, text)).split('\0');
      const byId = new Map(commits.map(({ id, changes }) => [id, changes]));
      let changes: Map<string, string | undefined> | undefined;
      for (let index = 0; index < fields.length; index++) {
        const field = fields[index] ?? '';
        const [, mode, , blob] = field.split(' ');
        if (!field.startsWith(':')) changes = byId.get(field);
        else changes?.set(fields[++index] ?? '', mode?.startsWith('100') ? blob : undefined);
      }
      return commits;
    },
    readBlobs: (ids, take) =>
      git(['cat-file', '--batch', '--buffer'], ids.map((id) => `${id}\n`).join(''), (output) =>
        readBatch(output, take),
      ),
  };
}

/** Each object is a line `ID TYPE SIZE`, its bytes and a line end, or just a line `ID missing`. */
async function readBatch(output: AsyncIterable<Buffer>, take: Parameters<Repository['readBlobs']>[1]): Promise<void> {
  let chunks: Buffer[] = [];
  let [held, needed] = [0, 0];
  for await (const chunk of output) {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) continue;
    let bytes = Buffer.concat(chunks);
    needed = 0;
    for (let lineEnd = bytes.indexOf('\n'); lineEnd !== -1; lineEnd = bytes.indexOf('\n')) {
      const [id = '', , size] = bytes.toString('utf8', 0, lineEnd).split(' ');
      if (Number(size) > LIMITS.hostFileBytes) {
        const message = `The blob ${id} is larger than the limit of ${LIMITS.hostFileBytes / 2 ** 20} MiB. Name the files to search.`;
        throw new Failure(error('limit/size', message));
      }
      const end = size === undefined ? lineEnd : lineEnd + 1 + Number(size);
      if (end >= bytes.length) {
        needed = end + 1;
        break;
      }
      take(id, size === undefined ? undefined : bytes.toString('utf8', lineEnd + 1, end));
      bytes = bytes.subarray(end + 1);
    }
    [chunks, held] = [[bytes], bytes.length];
  }
}
