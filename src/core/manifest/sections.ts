// Adds and removes the members of "servers" and "variables". A host file has a lock that records how it looked before.
// A manifest has none, so whatever `remove` needs to know stands in a comment.
import type { TextEdit } from '../diagnostics/diagnostic.js';
import type { Document, Edit, Outline } from '../documents/document.js';
import type { Json } from '../documents/json-value.js';
import { isEmptyLine, startOfLineAbove, withFinalLineBreak } from '../documents/lines.js';
import { readDocument } from '../documents/read.js';
import { renderYamlFlowMember } from '../documents/render-yaml.js';
import { splice } from '../documents/splice.js';
import { applyTextEdits, deletion, insertion, paragraphDeletion } from '../documents/text-edits.js';
import { blockStyleOf, blockText, columnOf, endOfBlock, replacement } from '../documents/yaml-blocks.js';

export type Section = 'servers' | 'variables';

/** `add` writes this above a section that it creates. `remove` deletes such a section with its last member. */
const HEADINGS: Record<Section, string> = {
  servers: '# The MCP servers, by name.',
  variables: '# What each variable is, and where its value comes from.',
};

/** `servers: ~` becomes `servers: # when empty: ~` for as long as the section has members. */
const WHEN_EMPTY = '# when empty: ';

export function withMembers(document: Document, section: Section, members: ReadonlyMap<string, Json>): string {
  const root = document.outline();
  const outline = root?.children?.get(section);
  if (root?.form === 'block' && outline?.members?.length === 0) {
    // The members go between the braces of `servers: {}`, so that removing them leaves the braces.
    const inline = [...members].map(renderYamlFlowMember).join(', ');
    return applyTextEdits(document.text, [insertion(outline.value.start + 1, inline)]);
  }
  if (root && isBlock(document, section))
    return withFinalLineBreak(document.text, (text) => applyTextEdits(text, additions(text, root, section, members)));
  const edits = [...members].map(([name, value]) => ({ path: [section, name], value }));
  return spliced(document, edits);
}

function additions(text: string, root: Outline, section: Section, members: ReadonlyMap<string, Json>): TextEdit[] {
  const style = blockStyleOf(text, root);
  const { lineBreak } = style;
  const margin = columnOf(text, root.value.start);
  const outline = root.children?.get(section);
  const last = outline?.members?.at(-1);
  const indent = last ? columnOf(text, last.start) : margin + style.unit;
  const end = outline ? endOfBlock(text, outline.value.end, indent) : endOfBlock(text, root.value.end, margin);
  const edits: TextEdit[] = [];
  if (!outline) {
    const lines = ['', margin + HEADINGS[section], `${margin}${section}:`, ''];
    edits.push(insertion(end, lines.join(lineBreak)));
  } else if (!last && outline.value.end > outline.value.start) edits.push(insertion(outline.value.start, WHEN_EMPTY));

  const written = new Map(outline?.members?.map((member) => [member.step, member]));
  const gap = last && isEmptyLine(text, startOfLineAbove(text, last.start)) ? lineBreak : '';
  for (const [name, value] of members) {
    const old = written.get(name);
    if (old) edits.push(replacement(style, text, old, value));
    else edits.push(insertion(end, gap + blockText(style, [[name, value]], indent)));
  }
  return edits;
}

export function withoutMembers(document: Document, section: Section, names: ReadonlySet<string>): string {
  const root = document.outline();
  const outline = root?.children?.get(section);
  const members = outline?.members ?? [];
  const gone = members.filter(({ step }) => names.has(String(step)));
  if (!outline || gone.length === 0) return document.text;
  const emptied = gone.length === members.length;
  if (!isBlock(document, section)) {
    // A manifest in braces has no headings. It keeps an empty "servers", and loses an empty "variables".
    if (emptied && root?.form !== 'block' && section === 'variables')
      return spliced(document, [{ path: [section], value: undefined }]);
    const edits = gone.map(({ step }) => ({ path: [section, step], value: undefined }));
    return spliced(document, edits);
  }
  return withFinalLineBreak(document.text, (text) => {
    const edits = gone.map((member) => paragraphDeletion(text, member));
    return applyTextEdits(text, emptied ? [...edits, ...withoutMarks(text, section, outline)] : edits);
  });
}

/** Undoes what `add` wrote around the members of a section. */
function withoutMarks(text: string, section: Section, { key, value }: Outline): TextEdit[] {
  if (!key) return [];
  const above = startOfLineAbove(text, key.start);
  if (text.slice(above, key.start).trim() === HEADINGS[section])
    return [paragraphDeletion(text, { start: above, end: key.end })];
  const mark = text.indexOf(WHEN_EMPTY, key.end);
  return mark >= 0 && mark < value.start ? [deletion(mark, mark + WHEN_EMPTY.length)] : [];
}

/** Whether members go on lines of their own, as opposed to between braces. */
function isBlock(document: Document, section: Section): boolean {
  const root = document.outline();
  const outline = root?.children?.get(section);
  return root?.form === 'block' && (!outline?.members || outline.form === 'block');
}

/** The text after the edits, or as it was if they cannot be made. A manifest that is JSON stays JSON. */
export function spliced(document: Document, edits: readonly Edit[]): string {
  const asJson = readDocument(document.file, 'json', document.text);
  const outcome = splice(asJson.ok ? asJson.value : document, edits);
  return (outcome.ok && outcome.value.text) || document.text;
}
