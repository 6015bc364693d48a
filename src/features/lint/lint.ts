// The way in, for the command, the language server and the web page.
import { readHostConfig } from '../../core/host-config/identify.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import { lintAuthorFile } from './author-files.js';
import { SCOPE_RULES } from './config-rules.js';
import { hostFileOf, lintHostFile } from './lint-host-file.js';
import { isManifest, lintManifest } from './lint-manifest.js';
import { findOverlaps } from './overlaps.js';
import { type LintDiagnostic, runRules } from './rule.js';
import { secretsInUnparsedText } from './rules/secret/literal.js';
import type { HostFile, LintOptions } from './subjects.js';

export interface Linted {
  /** `other` is a file that has nothing to do with MCP, and has no findings. */
  readonly kind: 'host-config' | 'manifest' | 'author-file' | 'other';
  /** In the order of the file. */
  readonly diagnostics: readonly LintDiagnostic[];
  /** For `lintScopes`. Absent after a syntax error. */
  readonly config?: HostFile;
  /** The sound parts of a manifest, for the options of other files. */
  readonly manifest?: Manifest | undefined;
}

/** Checks one text. `file` names it in findings and, with `options.path` and the content, tells what it is. */
export function lintText(file: string, text: string, options: LintOptions): Linted {
  const linted = lintByKind(file, text, options);
  return { ...linted, diagnostics: linted.diagnostics.toSorted(byPosition) };
}

/** Checks what shows only when files are read together: one name in two scopes of a host. */
export function lintScopes(configs: readonly HostFile[]): LintDiagnostic[] {
  return findOverlaps(configs).flatMap((overlap) => {
    const { document, declarations } = overlap.file;
    const ignored = declarations.get(overlap.entry.name)?.ignore ?? [];
    return runRules(SCOPE_RULES, overlap, document).filter(({ code }) => !ignored.includes(code));
  });
}

export function byPosition(a: LintDiagnostic, b: LintDiagnostic): number {
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

function lintByKind(file: string, text: string, options: LintOptions): Linted {
  if (isManifest(file, text, options)) return { kind: 'manifest', ...lintManifest(file, text, options) };
  const read = readHostConfig(file, text, { ...options, prefer: options.manifest?.targets });
  const isCertain = options.host !== undefined || (read?.ok && read.value.basis === 'path');
  const forAuthor = isCertain ? undefined : lintAuthorFile(file, text);
  if (forAuthor) return { kind: 'author-file', diagnostics: forAuthor };
  if (!read) return { kind: 'other', diagnostics: [] };
  if (!read.ok)
    return {
      kind: 'host-config',
      diagnostics: [...read.diagnostics, ...secretsInUnparsedText(file, text, read.diagnostics)],
    };
  const config = hostFileOf(read.value, options);
  return { kind: 'host-config', config, diagnostics: lintHostFile(config) };
}
