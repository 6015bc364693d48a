import { type Code, usualSeverity } from '../../core/diagnostics/codes.js';
import type { Diagnostic, Severity, Span, TextEdit } from '../../core/diagnostics/diagnostic.js';
import type { Document } from '../../core/documents/document.js';
import type { KeyPath } from '../../core/documents/json-value.js';
import { shownPath } from '../../core/secrets/redact.js';

/** An edit that an editor can offer. Its text may repeat a part of the file, so it is never printed. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

export interface LintDiagnostic extends Diagnostic {
  readonly fix?: Fix;
}

export interface Finding {
  /** Says what to change. It repeats names, through `quote`, and never values. */
  readonly message: string;
  readonly path: KeyPath;
  /** The key at `path`, or a stretch of the file. By default, the value at `path`. */
  readonly at?: 'key' | Span | undefined;
  /** For a finding that is more or less grave than the rule's usual one. */
  readonly severity?: Severity | undefined;
  readonly fix?: Fix | undefined;
}

/** Two texts of one file: the rule reports the first, and no rule reports the second. */
export interface Example {
  readonly file: string;
  readonly bad: string;
  readonly good: string;
  /** Other files that are there in both cases, by path. */
  readonly beside?: Readonly<Record<string, string>>;
}

/** An example in which a file has one server, "notes". `bad` and `good` are two versions of its entry. */
export function entryExample(bad: string, good: string, file = '.mcp.json'): Example {
  const config = (entry: string): string => `{ "mcpServers": { "notes": ${entry} } }`;
  return { file, bad: config(bad), good: config(good) };
}

export interface RuleInfo {
  readonly code: Code;
  readonly example: Example;
}

export interface Rule<Subject> extends RuleInfo {
  /** True if the finding is as grave in every host. Other errors become warnings when the host is a guess. */
  readonly anyHost?: true;
  check(subject: Subject): Iterable<Finding>;
}

export function runRules<Subject>(
  rules: readonly Rule<Subject>[],
  subject: Subject,
  document: Document,
  hostIsGuess = false,
): LintDiagnostic[] {
  const diagnostics: LintDiagnostic[] = [];
  for (const rule of rules) {
    for (const { message, path, at, severity = usualSeverity(rule.code), fix } of rule.check(subject)) {
      diagnostics.push({
        code: rule.code,
        severity: severity === 'error' && hostIsGuess && !rule.anyHost ? 'warning' : severity,
        message,
        ...(typeof at === 'object' ? document.placeOf(at) : document.place(path, at)),
        path: shownPath(path),
        ...(fix && { fix }),
      });
    }
  }
  return diagnostics;
}
