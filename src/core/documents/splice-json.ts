import type { TextEdit } from '../diagnostics/diagnostic.js';
import type { Change, MemberChanges } from './change.js';
import type { Document, Outline } from './document.js';
import type { EmptyForms } from './empty-forms.js';
import { isList, isObject, isScalar, type Json, type KeyPath, membersOf } from './json-value.js';
import { indentAt, lineBreakOf, nextLineStart, skipBack, skipForward, withFinalLineBreak } from './lines.js';
import { type JsonStyle, renderJson, renderJsonMember } from './render-json.js';
import { type Draft, spliceBrackets } from './splice-brackets.js';
import { applyTextEdits, deletion } from './text-edits.js';

export interface SplicedJson {
  readonly text: string;
  /** The new text and data with null for each untouched member, so that checking a large file does not parse it again. */
  readonly excerpt?: { readonly text: string; readonly value: Json };
}

export function spliceJson(document: Document, change: Change, emptyForms: EmptyForms): SplicedJson {
  const { text } = document;
  const root = document.outline();
  const style = styleOf(text, root);
  if (change.kind === 'remove') return { text: root ? withoutValue(text, root) : text };
  if (!root)
    return { text: withFinalLineBreak(text, (ended) => ended + renderJson(change.value, style, '') + style.lineBreak) };
  const draft: Draft = { text, lineBreak: style.lineBreak, emptyForms, edits: [] };
  const visit = (outline: Outline, change: Change | undefined, path: KeyPath, indent: string | undefined): void => {
    if (change?.kind === 'replace')
      draft.edits.push({ ...outline.value, text: renderJson(change.value, style, indent) });
    if (change?.kind !== 'members') return;
    const members = (outline.members ?? []).map(({ step, start, end, outline: child }) => {
      const own = change.changed.get(step);
      if (own && outline.children?.get(step) === child) visit(child, own, [...path, step], indentAt(text, start));
      return { start, end, removed: own?.kind === 'remove' };
    });
    spliceBrackets(draft, {
      ...style,
      path,
      container: outline.value,
      members,
      added: (inner) => change.added.map((member) => renderJsonMember(member, style, inner)),
      expandAt: isList(change.value) && change.value.every(isScalar) ? undefined : indent,
      padding: '',
    });
  };
  visit(root, change, [], '');
  const spliced = applyTextEdits(text, draft.edits);
  if (change.kind !== 'members') return { text: spliced };
  const value = leaveOutUntouched(root, change, draft.edits);
  return { text: spliced, excerpt: { value, text: applyTextEdits(text, draft.edits) } };
}

function styleOf(text: string, root: Outline | undefined): JsonStyle {
  const first = root?.members?.[0];
  const indent = first && indentAt(text, first.start);
  const minified = indent === undefined && first?.outline.key?.end === (first?.outline.value.start ?? 0) - 1;
  return { lineBreak: lineBreakOf(text), unit: indent ?? '  ', space: minified ? '' : ' ' };
}

function withoutValue(text: string, { value: { start, end } }: Outline): string {
  return withFinalLineBreak(text, (ended) => {
    const alone = indentAt(ended, start) !== undefined && /[\r\n]/.test(ended.charAt(skipForward(ended, end)));
    return applyTextEdits(ended, [
      alone ? deletion(skipBack(ended, start), nextLineStart(ended, end)) : deletion(start, end),
    ]);
  });
}

function leaveOutUntouched(outline: Outline, change: MemberChanges, edits: TextEdit[]): Json {
  if (!isObject(change.value)) return change.value;
  const members = membersOf(change.value).map(([step, value]) => {
    const [child, own] = [outline.children?.get(step), change.changed.get(step)];
    if (child && own?.kind === 'members') return [step, leaveOutUntouched(child, own, edits)];
    if (!child || own) return [step, value];
    edits.push({ ...child.value, text: 'null' });
    return [step, null];
  });
  return Object.fromEntries(members);
}
