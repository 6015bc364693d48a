// `add` marks the variables that it declares, so that `remove` deletes those and never one that a person wrote.
import type { Document, Edit } from '../documents/document.js';
import { member, valueAt } from '../documents/json-value.js';
import { lineEnd } from '../documents/lines.js';
import { applyTextEdits, insertion } from '../documents/text-edits.js';
import { spliced } from './sections.js';

const COMMENT = ' # added with its server';
/** JSON has no comments, so between braces the mark ends the description. */
const REMARK = '(added with its server)';

/** The text, with the declarations of these variables marked. */
export function markAdded(document: Document, names: Iterable<string>): string {
  const declared = [...names].filter((name) => declarationOf(document, name) !== undefined);
  if (isBlock(document)) {
    const comments = declared.map((name) => insertion(endOfKeyLine(document, name), COMMENT));
    return applyTextEdits(document.text, comments);
  }
  const remark = (name: string): Edit => ({
    path: ['variables', name, 'description'],
    value: `${descriptionOf(document, name)} ${REMARK}`.trimStart(),
  });
  return spliced(document, declared.map(remark));
}

export function wasAdded(document: Document, name: string): boolean {
  const declaration = declarationOf(document, name);
  // A pasted snippet may ask for a prompt. Any other source is a person's choice.
  if (declaration === undefined || (member(declaration, 'from') ?? 'prompt') !== 'prompt') return false;
  if (descriptionOf(document, name).endsWith(REMARK)) return true;
  return isBlock(document) && document.text.endsWith(COMMENT, endOfKeyLine(document, name));
}

const isBlock = (document: Document): boolean => document.outline()?.children?.get('variables')?.form === 'block';
const declarationOf = ({ value }: Document, name: string) => valueAt(value, ['variables', name]);
const descriptionOf = (document: Document, name: string): string =>
  String(member(declarationOf(document, name), 'description') ?? '');
const endOfKeyLine = (document: Document, name: string): number =>
  lineEnd(document.text, document.locate(['variables', name])?.key?.end ?? 0);
