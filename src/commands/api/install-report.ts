import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';

export interface ServerReport {
  readonly name: string;
  /**
   * `repair` is an update that takes a secret out of the file. `release` leaves the entry and stops owning it.
   * `conflict` and `refused` leave it as it is. `omitted` is a disabled server that the host has no entry for.
   */
  readonly action:
    | 'create'
    | 'update'
    | 'repair'
    | 'remove'
    | 'unchanged'
    | 'release'
    | 'conflict'
    | 'refused'
    | 'omitted';
  readonly delivery?: 'native' | 'launcher';
  /** Why the launcher is used. */
  readonly reason?: string;
}

/** One map of servers. A file that holds two scopes has a report for each. */
export interface TargetReport {
  readonly file: string;
  /** The targets that read it, as a manifest spells them. */
  readonly targets: readonly string[];
  readonly changed: boolean;
  readonly servers: readonly ServerReport[];
  /** In a dry run: the hunks of the file's unified diff, with all that might be a secret hidden. */
  readonly diff?: readonly string[];
}

export interface InstallReport {
  /** Whether a host's file or a copy of the launcher was changed, or would be. */
  readonly changed: boolean;
  readonly files: readonly TargetReport[];
  /** What is left for a person to do in the hosts. */
  readonly steps: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
