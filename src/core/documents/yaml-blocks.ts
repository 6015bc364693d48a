// Where and how to write in a YAML block, which is a mapping or a list that is laid out by indentation.
import type { TextEdit } from '../diagnostics/diagnostic.js';
import type { Addition } from './change.js';
import type { Member, Outline } from './document.js';
import type { Json } from './json-value.js';
import { lineBreakOf, lineStart, nextLineStart, skipForward } from './lines.js';
import { renderYamlBlock } from './render-yaml.js';

export interface BlockStyle {
  readonly lineBreak: string;
  /** One level of indentation. */
  readonly unit: string;
}

/** The file's own style. Its first nested mapping gives the indentation. */
export function blockStyleOf(text: string, root: Outline | undefined): BlockStyle {
  const nested = root?.members?.find(({ outline }) => outline.form === 'block' && outline.members?.[0]?.outline.key);
  const width = nested ? columnOf(text, nested.outline.value.start).length - columnOf(text, nested.start).length : 0;
  return { lineBreak: lineBreakOf(text), unit: ' '.repeat(width > 0 ? width : 2) };
}

/** The indentation that lines up with `offset`. */
export function columnOf(text: string, offset: number): string {
  return ' '.repeat(offset - lineStart(text, offset));
}

/** The start of the line after `offset`, past any comments right below it that are indented further than `indent`. */
export function endOfBlock(text: string, offset: number, indent: string): number {
  let at = nextLineStart(text, offset);
  while (text.startsWith(`${indent} `, at) && text[skipForward(text, at)] === '#') at = nextLineStart(text, at);
  return at;
}

/** The members as whole lines at `indent`. */
export function blockText({ unit, lineBreak }: BlockStyle, members: readonly Addition[], indent: string): string {
  const lines = renderYamlBlock(members, unit);
  return lines.map((line) => indent + line + lineBreak).join('');
}

/** Writes a member of a block anew where it stands. */
export function replacement(style: BlockStyle, text: string, { step, start, end }: Member, value: Json): TextEdit {
  const lines = renderYamlBlock([[step, value]], style.unit);
  return { start, end, text: lines.join(style.lineBreak + columnOf(text, start)) };
}
