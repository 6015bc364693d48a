// Adds and removes the members of "servers" and "variables". Nothing is remembered between the two, so the text
// itself must say how it looked before.
import type { Span, TextEdit } from '../diagnostics/diagnostic.js';
import type { Document, Edit } from '../documents/document.js';
import type { Json } from '../documents/json-value.js';
import { indentAt, lineBreakOf, lineEnd, lineStart } from '../documents/lines.js';
import type { Outline } from '../documents/outline.js';
import { readDocument } from '../documents/read.js';
import { splice } from '../documents/splice.js';
import { applyTextEdits, deletion, insertion } from '../documents/text-edits.js';
import { printYaml } from './print.js';

export type Section = 'servers' | 'variables';

/** A section that mcpform opened stands under its heading, and goes again with its last member. */
const HEADINGS: Record<Section, string> = {
  servers: '# The MCP servers, by name.',
  variables: '# What each variable is, and where its value comes from.',
};

/** Makes a comment of an explicit null, as in `servers: ~`, for as long as the section has members. */
const WHEN_EMPTY = '# when empty: ';

export function withMembers(document: Document, section: Section, members: ReadonlyMap<string, Json>): string {
  const { text } = document;
  const root = document.outline();
  const outline = root?.children?.get(section);
  if (root?.form === 'block' && outline?.members?.length === 0) {
    // The braces of `servers: {}` stay: once gone, nothing would say that they were there.
    const inline = printYaml(Object.fromEntries(members), { flow: true });
    return applyTextEdits(text, [insertion(outline.value.start + 1, inline.slice(1, -1))]);
  }
  if (!root || !isBlock(document, section)) {
    const edited = spliced(
      document,
      [...members].map(([name, value]) => ({ path: [section, name], value })),
    );
    return outline || root?.form === 'block' ? edited : markOpened(document.file, edited, section);
  }
  const eol = lineBreakOf(text);
  const margin = columnOf(text, root.value.start);
  const sibling = outline?.members?.[0] ?? root.children?.get('servers')?.members?.[0];
  const step = sibling && indentAt(text, sibling.start) ? columnOf(text, sibling.start) - margin : 2;
  const indented = (lines: string, column: number): string => lines.replaceAll('\n', eol + ' '.repeat(column));
  const print = (name: string, value: Json): string => printYaml(Object.fromEntries([[name, value]]), { indent: step });

  const written = new Map(outline?.members?.map((member) => [member.step, member]));
  const edits: TextEdit[] = [];
  const last = outline?.members?.at(-1);
  const gap = last && blankLineAbove(text, last.start) ? eol : '';
  let appended = '';
  for (const [name, value] of members) {
    const old = written.get(name);
    if (old) edits.push({ start: old.start, end: old.end, text: indented(print(name, value), margin + step) });
    else appended += gap + indented(`\n${print(name, value)}`, margin + step);
  }
  if (!outline) appended = eol + indented(`\n${HEADINGS[section]}\n${section}:`, margin) + appended;
  const end = endOfBlock(text, (outline ?? root).value.end, outline ? margin + step : margin);
  if (outline && !outline.members && outline.value.end > outline.value.start)
    edits.push(insertion(outline.value.start, WHEN_EMPTY));
  return applyTextEdits(text, [...edits, insertion(end, appended)]);
}

export function withoutMembers(document: Document, section: Section, names: ReadonlySet<string>): string {
  const { text } = document;
  const outline = document.outline()?.children?.get(section);
  const members = outline?.members ?? [];
  const gone = members.filter(({ step }) => names.has(String(step)));
  if (!outline || gone.length === 0) return text;
  const emptied = gone.length === members.length;
  if (!isBlock(document, section)) {
    const dropsSection = emptied && document.outline()?.form !== 'block' && wasOpened(document, section);
    const paths = dropsSection ? [[section]] : gone.map(({ step }) => [section, step]);
    return spliced(
      document,
      paths.map((path) => ({ path, value: undefined })),
    );
  }
  const heading = emptied ? headingOf(text, section, outline) : undefined;
  const edits = (heading ? [heading, ...gone] : gone).map((span) => withoutLines(text, span));
  const after = outline.key?.end ?? 0;
  const mark = emptied && !heading ? text.slice(after, gone[0]?.start).indexOf(WHEN_EMPTY) : -1;
  if (mark !== -1) edits.push(deletion(after + mark, after + mark + WHEN_EMPTY.length));
  return applyTextEdits(text, edits);
}

/** Between braces there is no heading, so a section that mcpform opened has a space before its colon instead. */
function markOpened(file: string, text: string, section: Section): string {
  const read = readDocument(file, 'yaml', text);
  const key = read.ok ? read.value.locate([section])?.key : undefined;
  return key ? applyTextEdits(text, [insertion(key.end, ' ')]) : text;
}

function wasOpened(document: Document, section: Section): boolean {
  const isSpaced = (name: string): boolean => document.text[document.locate([name])?.key?.end ?? -1] === ' ';
  return isSpaced(section) && !isSpaced('version');
}

/** Whether members go on lines of their own, as opposed to between braces. */
function isBlock(document: Document, section: Section): boolean {
  const root = document.outline();
  const outline = root?.children?.get(section);
  return root?.form === 'block' && (!outline?.members || outline.form === 'block');
}

export function spliced(document: Document, edits: readonly Edit[]): string {
  const asJson = readDocument(document.file, 'json', document.text);
  const outcome = splice(asJson.ok ? asJson.value : document, edits);
  return (outcome.ok && outcome.value.text) || document.text;
}

function headingOf(text: string, section: Section, { key }: Outline): Span | undefined {
  if (!key) return undefined;
  const above = lineStart(text, Math.max(lineStart(text, key.start) - 1, 0));
  return text.slice(above, key.start).trim() === HEADINGS[section] ? { start: above, end: key.end } : undefined;
}

/** Takes the line break before the lines, not after them, so that a file with no final one stays so. */
function withoutLines(text: string, { start, end }: Span): TextEdit {
  const above = endOfLineAbove(text, start);
  const from = blankLineAbove(text, start) ? endOfLineAbove(text, above) : above;
  return deletion(from, lineEnd(text, end));
}

/** The end of a block's last line, or of the comments below it that are indented further than `column`. */
function endOfBlock(text: string, offset: number, column: number): number {
  const deeperComment = new RegExp(`\\r?\\n {${column + 1},}#`, 'y');
  for (let end = lineEnd(text, offset); ; end = lineEnd(text, deeperComment.lastIndex)) {
    deeperComment.lastIndex = end;
    if (!deeperComment.test(text)) return end;
  }
}

function endOfLineAbove(text: string, offset: number): number {
  const start = lineStart(text, offset);
  return text[start - 1] === '\n' ? lineEnd(text, lineStart(text, start - 1)) : start;
}

function blankLineAbove(text: string, offset: number): boolean {
  const end = endOfLineAbove(text, offset);
  return text[end - 1] === '\n';
}

function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}
