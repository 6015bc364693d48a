// Programs that the probe starts are outside the terminal's process group, so Ctrl-C has to be passed on to them.

interface Cleanup {
  readonly gently?: () => Promise<void>;
  /** The last resort, which also runs when the process exits. */
  readonly atOnce: () => void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pending = new Set<Cleanup>();
let interrupted = false;

export function isInterrupted(): boolean {
  return interrupted;
}

/** Registers work to do if the command is cut short, and returns the function that withdraws it. */
export function onInterrupt(cleanup: Cleanup): () => void {
  if (pending.size === 0 && !interrupted) listen('on');
  pending.add(cleanup);
  return () => {
    pending.delete(cleanup);
    if (pending.size === 0 && !interrupted) listen('off');
  };
}

function listen(method: 'on' | 'off'): void {
  for (const signal of SIGNALS) process[method](signal, interrupt);
  process[method]('exit', finish);
}

async function interrupt(signal: NodeJS.Signals): Promise<void> {
  if (interrupted) return;
  interrupted = true;
  await Promise.all([...pending].map(({ gently }) => gently?.()));
  finish();
  listen('off');
  process.kill(process.pid, signal);
}

/** Latest first: a folder is removed after the programs in it. */
function finish(): void {
  for (const { atOnce } of [...pending].reverse()) atOnce();
  pending.clear();
}
