// Tells the declarations that `add` wrote from a person's, so that `remove` deletes only the former.
import type { Document } from '../documents/document.js';
import { member, valueAt } from '../documents/json-value.js';
import { lineEnd } from '../documents/lines.js';
import { applyTextEdits, insertion } from '../documents/text-edits.js';

const MARK = ' # added with its server';

/** The text, with the declarations of these variables marked. */
export function markAdded(document: Document, names: Iterable<string>): string {
  const ends = [...names].flatMap((name) => endOfKeyLine(document, name) ?? []);
  return applyTextEdits(
    document.text,
    ends.map((end) => insertion(end, MARK)),
  );
}

export function wasAdded(document: Document, name: string): boolean {
  const declaration = valueAt(document.value, ['variables', name]);
  if (declaration === undefined || member(declaration, 'from') !== undefined) return false;
  const end = endOfKeyLine(document, name);
  return end === undefined || document.text.endsWith(MARK, end);
}

/** Undefined between braces, where no comment is put. */
function endOfKeyLine(document: Document, name: string): number | undefined {
  if (document.outline()?.children?.get('variables')?.form !== 'block') return undefined;
  const key = document.locate(['variables', name])?.key;
  return key && lineEnd(document.text, key.end);
}
