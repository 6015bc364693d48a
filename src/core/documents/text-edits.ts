import type { Span, TextEdit } from '../diagnostics/diagnostic.js';
import { isEmptyLine, lineStart, nextLineStart, startOfLineAbove } from './lines.js';

export const insertion = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });
export const deletion = (start: number, end: number): TextEdit => ({ start, end, text: '' });

/** Deletes the span's lines, and the empty line above them if there is one. */
export function paragraphDeletion(text: string, { start, end }: Span): TextEdit {
  const above = startOfLineAbove(text, start);
  return deletion(isEmptyLine(text, above) ? above : lineStart(text, start), nextLineStart(text, end));
}

/** Applies edits in one pass. Insertions at one offset keep their order. */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(text.slice(done, edit.start), edit.text);
    done = Math.max(done, edit.end);
  }
  pieces.push(text.slice(done));
  return pieces.join('');
}
