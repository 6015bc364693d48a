import { formatPath, type KeyPath } from '../diagnostics/position.js';
import type { Blanks } from './blanks.js';
import type { Document, Edit } from './document.js';
import { isEmptyContainer, isList, isObject, type Json, membersOf } from './json-value.js';
import { lineEnd } from './lines.js';
import { outlineAt, type Step } from './outline.js';
import { Refusal } from './refusal.js';

interface EditTree {
  set?: { readonly value: Json | undefined };
  readonly below: Map<Step, EditTree>;
}

/** The document's data after the edits. What they leave alone is shared, not copied. */
export function editedValue(document: Document, edits: readonly Edit[], blanks: Blanks): Json | undefined {
  const apply = (before: Json | undefined, tree: EditTree, path: KeyPath): Json | undefined => {
    const current = tree.set ? tree.set.value : before;
    if (tree.below.size === 0) return current;
    const members = new Map(membersOf(current));
    const length = members.size;
    let list: boolean | undefined;
    for (const [step, subtree] of tree.below) {
      const old = members.get(step);
      const value = apply(old, subtree, [...path, step]);
      if (value === old) continue;
      list = typeof step === 'number';
      const vacant = current === undefined || (current === null && document.format === 'yaml');
      if (!vacant && !(list ? isList(current) : isObject(current))) throw wrongType(document, path, list);
      if (value === undefined) members.delete(step);
      else members.set(step, value);
    }
    if (list === undefined) return current;
    if (length === 0) blanks.forget(path);
    if (current === undefined && path.length > 0) blanks.remember(path, null);
    if (members.size === 0 && !tree.set && wasCreated(document, path, blanks)) return undefined;
    return list ? [...members.values()] : Object.fromEntries(members);
  };
  const value = apply(document.value, treeOf(edits), []);
  if (document.value === undefined && !isEmptyContainer(value)) blanks.remember([], document.absent ? null : '');
  return value;
}

function treeOf(edits: readonly Edit[]): EditTree {
  const root: EditTree = { below: new Map() };
  for (const { path, value } of edits) {
    let tree = root;
    for (const step of path) {
      const subtree = tree.below.get(step) ?? { below: new Map() };
      tree.below.set(step, subtree);
      tree = subtree;
    }
    tree.set = { value };
    tree.below.clear();
  }
  return root;
}

function wrongType(document: Document, path: KeyPath, list: boolean): Refusal {
  const wanted = list ? 'a list' : { json: 'an object', toml: 'a table', yaml: 'a mapping' }[document.format];
  const subject = path.length === 0 ? 'The top-level value' : formatPath(path);
  const offset = document.locate(path)?.value.start ?? 0;
  return new Refusal('edit/wrong-type', `${subject} must be ${wanted}. Make it one, or remove it.`, offset);
}

/** Whether a splice made this container, and nobody has written a comment in it since. */
function wasCreated(document: Document, path: KeyPath, blanks: Blanks): boolean {
  const blank = blanks.at(path);
  if (blank !== null && !(blank === '' && path.length === 0)) return false;
  const { text, format } = document;
  const { comments } = document.notation();
  const outline = comments.length > 0 ? outlineAt(document.outline(), path) : undefined;
  if (!outline) return true;
  if (path.length === 0 && format === 'toml') return true;
  // A JSON file that is left with only comments is one that no host reads.
  if (path.length === 0 && format === 'json' && blank === null) return false;
  const endOf = (offset: number) => (format === 'json' ? offset : lineEnd(text, offset));
  const members = (outline.members ?? [...(outline.children?.values() ?? [])].map(({ value }) => value)).values();
  const [from, to] = [(outline.key ?? outline.value).start, endOf(outline.value.end)];
  let member = members.next().value;
  return comments.every(({ start }) => {
    while (member && endOf(member.end) <= start) member = members.next().value;
    return start < from || start >= to || (member !== undefined && start >= member.start);
  });
}
