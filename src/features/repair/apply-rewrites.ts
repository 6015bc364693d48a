import type { TextEdit } from '../../core/diagnostics/diagnostic.js';
import { type Document, type Edit, outlineAt } from '../../core/documents/document.js';
import { valueAt } from '../../core/documents/json-value.js';
import { readDocument } from '../../core/documents/read.js';
import { splice } from '../../core/documents/splice.js';
import { sourceSpan } from '../../core/documents/strings.js';
import { applyTextEdits } from '../../core/documents/text-edits.js';
import type { Rewrite, StringChange } from './rewrite-entry.js';

/** The new text, or undefined if no edit is safe. Strings are edited in place, so their quotes and escapes stay. */
export function applyRewrites(
  document: Document,
  rewrites: readonly Rewrite[],
  inComments: readonly TextEdit[],
): string | undefined {
  const strings = rewrites.flatMap((rewrite) => rewrite.strings);
  // Through a YAML merge key, several paths lead to one string.
  const inPlace = new Map(strings.flatMap((change) => sourceEdits(document, change)).map((edit) => [edit.start, edit]));
  const { file, format, scalarsAsText } = document;
  const edited = applyTextEdits(document.text, [...inPlace.values(), ...inComments]);
  const read = readDocument(file, format, edited, { scalarsAsText });
  if (!read.ok) return undefined;

  const wanted = strings.map(({ path, text, edits }): Edit => ({ path, value: applyTextEdits(text, edits) }));
  const missing = wanted.filter(({ path, value }) => valueAt(read.value.value, path) !== value);
  const edits = [...missing, ...rewrites.flatMap((rewrite) => rewrite.edits)];
  if (edits.length === 0) return edited;
  const spliced = splice(read.value, edits);
  return spliced.ok ? (spliced.value.text ?? '') : undefined;
}

function sourceEdits(document: Document, { path, text, edits }: StringChange): TextEdit[] {
  const outline = outlineAt(document.outline(), path);
  if (!outline || outline.form === 'alias') return [];
  const { start, end } = outline.value;
  const quoted = /["']/.test(document.text.charAt(start));
  if (!quoted) {
    // Braces are safe in an unquoted YAML value, unless they start it or stand between brackets.
    const inBlock = outlineAt(document.outline(), path.slice(0, -1))?.form === 'block';
    const isPlain = inBlock && document.text.slice(start, end) === text;
    if (!isPlain || applyTextEdits(text, edits).startsWith('{')) return [];
    return edits.map((edit) => ({ ...edit, start: start + edit.start, end: start + edit.end }));
  }
  const located = edits.map((edit) => ({ ...edit, ...sourceSpan(document, path, edit) }));
  return located.some((edit) => edit.start === start) ? [] : located;
}
