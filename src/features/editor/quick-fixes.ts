import type { Span } from '../../core/diagnostics/diagnostic.js';
import { redact } from '../../core/secrets/redact.js';
import { once } from '../../core/utilities.js';
import { credentialsOfText } from '../lint/lint.js';
import type { Fix, LintDiagnostic } from '../lint/rule.js';
import { secretFixes } from '../repair/quick-fix.js';
import { type EditorText, touches } from './editor-text.js';

export interface PlacedDiagnostic {
  readonly diagnostic: LintDiagnostic;
  readonly span: Span;
}

export interface QuickFix extends Fix {
  readonly diagnostic: LintDiagnostic;
  /** False if the edit takes away something that the person must keep, so that no editor applies it unasked. */
  readonly isSafe: boolean;
}

/** Each edit of a credential rewrites the file once, and a selection may span thousands. */
const MOST_FINDINGS = 20;

export function quickFixes({ file, text, options }: EditorText, findings: readonly PlacedDiagnostic[]): QuickFix[] {
  const secrets = once(() => {
    const credentials = credentialsOfText(file, text, options);
    return secretFixes(credentials, credentials.names);
  });
  return findings.slice(0, MOST_FINDINGS).flatMap(({ diagnostic, span }): QuickFix[] => {
    if (diagnostic.fix) return [{ ...diagnostic.fix, diagnostic, isSafe: true }];
    if (!diagnostic.code.startsWith('secret/')) return [];
    const secret = secrets().find((each) => touches(each.span, span));
    const edit = secret?.edit();
    if (!secret || !edit || edit.needsInstall) return [];
    const title = `Replace with a reference to ${redact(secret.variable, [])} (keep the value first: it is not saved)`;
    return [{ title, edits: [edit], diagnostic, isSafe: false }];
  });
}
