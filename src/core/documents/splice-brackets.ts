import type { Span, TextEdit } from '../diagnostics/diagnostic.js';
import type { EmptyForms } from './empty-forms.js';
import type { KeyPath } from './json-value.js';
import { indentAt, lineEnd, skipBack, skipForward } from './lines.js';
import { deletion, insertion } from './text-edits.js';

/** A file's text, and the edits that have been collected for it. */
export interface Draft {
  readonly text: string;
  readonly lineBreak: string;
  readonly emptyForms: EmptyForms;
  readonly edits: TextEdit[];
}

/** A change to the members between `{}` or `[]`, which all three formats separate by commas. */
export interface BracketChange {
  readonly path: KeyPath;
  readonly container: Span;
  readonly members: readonly (Span & { readonly removed: boolean })[];
  /** The text of each new member. `indent` is undefined if the members share one line. */
  added(indent: string | undefined): string[];
  /** One level of indentation. */
  readonly unit: string;
  /** Set to the indentation of the container's line to give each member of a container that was empty its own line. */
  readonly expandAt?: string | undefined;
  /** What follows a comma on a shared line. */
  readonly space: string;
  /** The space just inside the brackets, as in `{ a = 1 }`. */
  readonly padding: string;
}

const WHITE = ' \t\r\n';

export function spliceBrackets(draft: Draft, change: BracketChange): void {
  const { text, edits, lineBreak } = draft;
  const { members, container } = change;
  const last = members.at(-1);
  if (!last) {
    fill(draft, change);
    return;
  }
  const indent = indentAt(text, last.start);
  const added = change.added(indent);
  const gap = indent === undefined ? change.space : lineBreak + indent;
  if (added.length === 0 && members.every(({ removed }) => removed) && !hasComments(text, change)) {
    const brackets = text.charAt(container.start) + text.charAt(container.end - 1);
    const emptyForm = draft.emptyForms.at(change.path);
    edits.push({ ...container, text: emptyForm?.startsWith(brackets.charAt(0)) ? emptyForm : brackets });
    return;
  }
  const reused = last.removed && added.length > 0;
  remove(draft, change, reused ? [...members.slice(0, -1), { ...last, removed: false }] : members);
  if (reused) edits.push({ start: last.start, end: last.end, text: added.join(`,${gap}`) });
  else if (added.length > 0 && indent !== undefined && indentAt(text, container.end - 1) !== undefined) {
    const trailing = commaAfter(text, last.end) !== undefined;
    if (!trailing) edits.push(insertion(last.end, ','));
    edits.push(insertion(endOfLastLine(text, container), gap + added.join(`,${gap}`) + (trailing ? ',' : '')));
  } else if (added.length > 0) edits.push(insertion(last.end, `,${gap}${added.join(`,${gap}`)}`));
}

function fill({ text, edits, lineBreak, emptyForms }: Draft, change: BracketChange): void {
  const { container, expandAt, unit, space, padding } = change;
  const lines = (outer: string) =>
    change
      .added(outer + unit)
      .map((line) => lineBreak + outer + unit + line)
      .join(',');
  const shared = () => change.added(undefined).join(`,${space}`);
  if (hasComments(text, change)) {
    const outer = indentAt(text, container.end - 1);
    if (outer === undefined) edits.push(insertion(skipBack(text, container.end - 1), shared()));
    else edits.push(insertion(endOfLastLine(text, container), lines(outer)));
    return;
  }
  if (container.end - container.start > 2) emptyForms.remember(change.path, text.slice(container.start, container.end));
  const inside = expandAt === undefined ? padding + shared() + padding : lines(expandAt) + lineBreak + expandAt;
  edits.push({ start: container.start + 1, end: container.end - 1, text: inside });
}

function remove({ text, edits }: Draft, { container }: BracketChange, members: BracketChange['members']): void {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of members.filter(({ removed }) => removed)) {
    const comma = commaAfter(text, end);
    const adjacent = comma === skipForward(text, end);
    if (comma !== undefined && !adjacent) edits.push(deletion(comma, comma + 1));
    const run = { start, end: adjacent ? comma + 1 : end };
    const previous = runs.at(-1);
    if (previous && skipForward(text, previous.end, WHITE) === start) previous.end = run.end;
    else runs.push(run);
  }
  const [last, lastKept] = [members.at(-1), members.findLast(({ removed }) => !removed)];
  if (last?.removed && lastKept && commaAfter(text, last.end) === undefined) {
    const comma = commaAfter(text, lastKept.end);
    if (comma !== undefined) edits.push(deletion(comma, comma + 1));
  }
  for (const { start, end } of runs) {
    const [before, after] = [skipBack(text, start), skipForward(text, end)];
    const startsLine = text[before - 1] === '\n';
    const endsLine = text[after] === '\n' || text[after] === '\r';
    const isLast = last !== undefined && end >= last.end;
    const breakBefore = before - (text[before - 2] === '\r' ? 2 : 1);
    if (startsLine && endsLine) edits.push(deletion(breakBefore, after));
    else if (!startsLine && (endsLine || isLast)) edits.push(deletion(before, end));
    else if (isLast && !/[/#]/.test(text.slice(lastKept?.end ?? container.start, start)))
      edits.push(deletion(breakBefore, end));
    else edits.push(deletion(start, after));
  }
}

function endOfLastLine(text: string, container: Span): number {
  return lineEnd(text, skipBack(text, container.end - 1, WHITE));
}

function hasComments(text: string, { container, members }: BracketChange): boolean {
  return [container.start + 1, ...members.map(({ end }) => end)].some(
    (offset, index) => skipForward(text, offset, `${WHITE},`) < (members[index]?.start ?? container.end - 1),
  );
}

function commaAfter(text: string, offset: number): number | undefined {
  let at = skipForward(text, offset, WHITE);
  while (text[at] === '/' || text[at] === '#') {
    at = skipForward(text, text.startsWith('/*', at) ? text.indexOf('*/', at + 2) + 2 : lineEnd(text, at), WHITE);
  }
  return text[at] === ',' ? at : undefined;
}
