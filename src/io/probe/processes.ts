// Starts programs so that none outlives the command: not their children either, and not after Ctrl-C.
import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import type { Environment } from '../../core/matrix/machine.js';
import { type Descendants, watchDescendants } from './descendants.js';
import { isInterrupted, onInterrupt } from './interrupt.js';

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment: nothing is added. */
  readonly env: Environment;
  readonly cwd: string;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves when the program has ended, to how it did, such as "exited with status 1". */
  readonly ended: Promise<string>;
  /** Closes its input, then signals it and everything that it started. */
  stop(): Promise<void>;
}

const GRACE_MS = 500;

/** The running program, or why the system refused it. */
export function start({ command, args, env, cwd }: Program): Running | string {
  if (isInterrupted()) return 'was interrupted';
  let child: ChildProcessWithoutNullStreams;
  try {
    const options = { env, cwd, detached: process.platform !== 'win32', windowsHide: true };
    child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
  } catch (thrown) {
    return refusal(thrown);
  }
  child.stdin.on('error', () => {});
  const ended = new Promise<string>((resolve) => {
    child.on('error', (thrown) => resolve(refusal(thrown)));
    // A grandchild may hold the pipes open, so they get a moment to drain and no more.
    const closed = new Promise((done) => child.on('close', done));
    child.on('exit', (status, signal) => {
      const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      void within(GRACE_MS, closed).then(() => resolve(how));
    });
  });

  const descendants = watchDescendants(child);
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping ??= end(child, descendants, ended).finally(forget);
    return stopping;
  };
  const forget = onInterrupt({ gently: stop, atOnce: () => signalAll(descendants.ids(), 'SIGKILL') });
  return { child, ended, stop };
}

/** Node's own message would quote the arguments. */
function refusal(thrown: unknown): string {
  return `could not be started (${(thrown as NodeJS.ErrnoException).code})`;
}

async function end(
  child: ChildProcessWithoutNullStreams,
  descendants: Descendants,
  ended: Promise<string>,
): Promise<void> {
  // Its children are noted while it is still their parent.
  descendants.ids();
  child.stdin.end();
  // Windows finds a program's children only while the program runs.
  if (process.platform !== 'win32') await within(GRACE_MS, ended);
  const ids = descendants.ids();
  descendants.forget();
  if (signalAll(ids, 'SIGTERM')) {
    for (let waited = 0; waited < GRACE_MS && signalAll(ids, 0); waited += 25) await sleep(25);
    signalAll(ids, 'SIGKILL');
  }
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
}

/** Whether any of them was still there. */
function signalAll(ids: readonly number[], signal: NodeJS.Signals | 0): boolean {
  const reached = ids.filter((id) => {
    if (process.platform === 'win32') return spawnSync('taskkill', ['/pid', String(id), '/T', '/F']).status === 0;
    try {
      return process.kill(id, signal);
    } catch {
      return false;
    }
  });
  return reached.length > 0;
}

/** The promise's value, or undefined once the time is up. */
export async function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), milliseconds);
  });
  return Promise.race([promise, timeUp]).finally(() => clearTimeout(timer));
}

/** Keeps the end of a stream. A line that lost its start is dropped, since redaction would miss half a secret. */
export function tailOf(stream: NodeJS.ReadableStream, limit: number): () => string {
  let text = '';
  let cut = false;
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text += chunk;
    cut ||= text.length > limit;
    text = text.slice(-limit);
  });
  return () => (cut ? text.replace(/^[^\n]*\n?/, '') : text);
}
