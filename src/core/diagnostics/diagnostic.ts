import type { CodeWith } from './codes.js';

export type Severity = 'error' | 'warning' | 'info';

/** A stretch of text, in UTF-16 code units from the start of the file. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** Where a problem is. Lines and columns start at 1; `path` reads like `$.mcpServers.search.url`. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
  readonly path?: string;
}

export interface Diagnostic extends Place {
  /** Stable, and of the form `family/name`. */
  readonly code: string;
  readonly severity: Severity;
  /** Says what to change. Never holds a secret's value. */
  readonly message: string;
}

/** A value, or the reasons why there is none. */
export type Outcome<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly diagnostics: readonly Diagnostic[] };

/** The compiler holds each code to its severities in the registry, so no explanation gets into the launcher's bundle. */
const withSeverity =
  <Level extends Severity>(severity: Level) =>
  (code: CodeWith<Level>, message: string, place: Place = {}): Diagnostic => ({ code, severity, message, ...place });

export const error = withSeverity('error');
export const warning = withSeverity('warning');
export const info = withSeverity('info');

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}
