import { joinParts, type Part, type Template, textPart } from '../../core/template/parts.js';

/** Splits each text of a template at a separator or a pattern with one group. Every second piece becomes a part. */
export function splitText(template: Template, separator: string | RegExp, toPart: (piece: string) => Part): Template {
  const split = (text: string): Part[] =>
    text.split(separator).map((piece, at) => (at % 2 ? toPart(piece) : textPart(piece)));
  return joinParts(template.flatMap((part) => (part.kind === 'text' ? split(part.text) : part)));
}
