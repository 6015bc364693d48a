// Ties the launcher's life to the host's, and the server's to the launcher's.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';

const PARENT_CHECK_MS = 1000;
/** The guard is a process too, and starting it at once would slow the server's own start. */
const GUARD_DELAY_MS = 15;

/** An exit status, or the signal to die of. */
export type Ending = number | NodeJS.Signals;

export function endAs(ending: Ending): never {
  if (typeof ending === 'number') process.exit(ending);
  process.removeAllListeners(ending);
  process.kill(process.pid, ending);
  // Node ignores a few signals, such as SIGPIPE.
  process.exit(128 + constants.signals[ending]);
}

/** An orphan is given a new parent. On Windows it is not, and only the end of standard input tells. */
export function whenParentDies(act: () => void): void {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    act();
  }, PARENT_CHECK_MS).unref();
}

/**
 * SIGKILL cannot be caught and passed on, so a shell waits for the launcher's end of a pipe to close and then kills the
 * server. Returns the function that calls it off. On Windows, Node's job object does the same.
 */
export function killWithLauncher(pid: number): () => Promise<void> {
  let callOff = async (): Promise<void> => {};
  if (process.platform === 'win32') return callOff;
  const timer = setTimeout(() => (callOff = startGuard(pid)), GUARD_DELAY_MS);
  return () => {
    clearTimeout(timer);
    return callOff();
  };
}

function startGuard(pid: number): () => Promise<void> {
  const guard = spawn('/bin/sh', ['-c', `read _ || kill -KILL ${pid}`, 'mcpform-guard'], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
    cwd: '/',
    detached: true,
  });
  // A system without a shell does without the guard.
  const gone = new Promise<void>((resolve) => guard.on('exit', () => resolve()).on('error', () => resolve()));
  return () => {
    guard.kill('SIGKILL');
    return gone;
  };
}
