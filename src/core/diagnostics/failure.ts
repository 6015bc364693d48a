import type { Diagnostic, Outcome } from './diagnostic.js';

/** Stops a command that cannot run. The CLI prints the diagnostics and exits with 2. */
export class Failure extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: Diagnostic | readonly Diagnostic[]) {
    const all = [diagnostics].flat();
    super(all[0]?.message);
    this.diagnostics = all;
  }
}

export function orFail<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Failure(outcome.diagnostics);
  return outcome.value;
}

/** Ends a command at a file that is past a limit, which would be as slow to refuse each time that it is read. */
export function stopAtLimits(diagnostics: readonly Diagnostic[]): void {
  const exceeded = diagnostics.filter(({ code }) => code.startsWith('limit/'));
  if (exceeded.length > 0) throw new Failure(exceeded);
}

/** For what may simply not be there to be had, such as a locked keychain or an unreadable file. */
export function unlessFailed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}
