import type { Span } from '../../core/diagnostics/diagnostic.js';
import type { Document } from '../../core/documents/document.js';
import type { KeyPath } from '../../core/documents/json-value.js';
import { sourceSpan } from '../../core/documents/strings.js';
import type { LintOptions } from '../lint/subjects.js';

/** The text in an editor, with what lint needs to know about its project. */
export interface EditorText {
  readonly file: string;
  readonly text: string;
  readonly options: LintOptions;
}

export interface Hover {
  readonly span: Span;
  /** Blocks of Markdown. */
  readonly paragraphs: readonly string[];
}

export function covers(span: Span | undefined, offset: number): span is Span {
  return span !== undefined && span.start <= offset && offset < span.end;
}

/** Finding a stretch in the source costs a pass over its string. */
const MOST_STRETCHES = 200;

/** Of some stretches of the string at `path`, the first whose source is under the cursor. */
export function stretchAt<Stretch extends Span>(
  document: Document,
  path: KeyPath,
  stretches: readonly Stretch[],
  offset: number,
): { readonly stretch: Stretch; readonly span: Span } | undefined {
  for (const stretch of stretches.slice(0, MOST_STRETCHES)) {
    const span = sourceSpan(document, path, stretch);
    if (covers(span, offset)) return { stretch, span };
  }
  return undefined;
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}
