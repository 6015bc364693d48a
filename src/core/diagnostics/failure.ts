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
