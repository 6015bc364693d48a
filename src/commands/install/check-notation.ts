// What a host file holds besides its data, and what that means for an edit.
import { type Diagnostic, error, info, warning } from '../../core/diagnostics/diagnostic.js';
import type { Document } from '../../core/documents/document.js';
import { NOTATION_WORDS, type NotationName, readsNotation } from '../../core/host-config/notation.js';
import type { Target } from '../../core/matrix/target.js';
import type { PlanContext } from '../../core/plan/section.js';
import { findSecretsInComments } from '../../core/secrets/in-file.js';

/** An edit can delete an entry's comments, and people keep old or spare credentials in comments. */
export function checkComments(
  document: Document,
  after: string,
  isKept: PlanContext['isKept'],
): Diagnostic | undefined {
  const lost = findSecretsInComments(document).find(({ value }) => !after.includes(value) && !isKept(value, undefined));
  const message =
    'The file is left alone: this comment would go, and it may hold the only copy of a secret. Delete it, or run "mcpform repair --save", or run with --force.';
  return lost && error('secret/only-copy', message, document.placeOf(lost));
}

/** Reports a byte order mark, comment or trailing comma that keeps one of the file's hosts from loading it. */
export function checkNotation(
  document: Document,
  readers: readonly Target[],
): { dropsBom: boolean; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const rejecting = (notation: NotationName): string | undefined =>
    readers.find((reader) => readsNotation(reader, notation) === false)?.harness.name;
  const dropsBom = document.text.startsWith('\uFEFF') && rejecting('bom') !== undefined;
  if (dropsBom) {
    const message = `The byte order mark is removed, since ${rejecting('bom')} rejects a file that has one.`;
    diagnostics.push(info('syntax/bom', message, document.placeOf({ start: 0, end: 0 })));
  }
  for (const notation of ['comments', 'trailingCommas'] as const) {
    const code = notation === 'comments' ? 'syntax/comment' : 'syntax/trailing-comma';
    const first = rejecting(notation) ? document.notation()[notation][0] : undefined;
    const message = `${rejecting(notation)} cannot load a file with ${NOTATION_WORDS[notation]}. They were left as they are: remove them.`;
    if (first) diagnostics.push(warning(code, message, document.placeOf(first)));
  }
  return { dropsBom, diagnostics };
}
