import { type Document, type Edit, outlineAt, type Step } from './document.js';
import type { EmptyForms } from './empty-forms.js';
import type { Json, KeyPath } from './json-value.js';
import { formatPath, isEmptyContainer, isList, isObject, member, membersOf } from './json-value.js';
import { lineEnd } from './lines.js';
import { Refusal } from './refusal.js';

interface EditTree {
  set?: { readonly value: Json | undefined };
  readonly below: Map<Step, EditTree>;
}

/** The document's data after the edits. Unchanged values are the same objects as before. */
export function editedValue(document: Document, edits: readonly Edit[], emptyForms: EmptyForms): Json | undefined {
  const apply = (before: Json | undefined, tree: EditTree, path: KeyPath): Json | undefined => {
    const current = tree.set ? tree.set.value : before;
    if (tree.below.size === 0) return current;
    const updates = new Map<Step, Json | undefined>();
    for (const [step, subtree] of tree.below) {
      const old = member(current, step);
      const value = apply(old, subtree, [...path, step]);
      if (value === old) continue;
      const list = typeof step === 'number';
      const vacant = current === undefined || (current === null && document.format === 'yaml');
      if (!vacant && !(list ? isList(current) : isObject(current))) throw wrongType(document, path, list);
      updates.set(step, value);
    }
    if (updates.size === 0) return current;
    if (emptyForms.at(path) !== undefined && (!current || isEmptyContainer(current))) emptyForms.forget(path);
    if (current === undefined && path.length > 0) emptyForms.remember(path, null);
    const after = updated(current, updates);
    const shrunk = !tree.set && [...updates.values()].includes(undefined);
    return shrunk && isEmptyContainer(after) && wasCreated(document, path, emptyForms) ? undefined : after;
  };
  const value = apply(document.value, treeOf(edits), []);
  if (document.value === undefined && !isEmptyContainer(value)) emptyForms.remember([], document.absent ? null : '');
  return value;
}

function updated(container: Json | undefined, updates: ReadonlyMap<Step, Json | undefined>): Json {
  const members = [...new Map([...membersOf(container), ...updates])];
  const kept = members.filter((member): member is [Step, Json] => member[1] !== undefined);
  return typeof updates.keys().next().value === 'number' ? kept.map(([, item]) => item) : Object.fromEntries(kept);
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
function wasCreated(document: Document, path: KeyPath, emptyForms: EmptyForms): boolean {
  const emptyForm = emptyForms.at(path);
  if (emptyForm !== null && !(emptyForm === '' && path.length === 0)) return false;
  const { text, format } = document;
  const { comments } = document.notation();
  const outline = comments.length > 0 ? outlineAt(document.outline(), path) : undefined;
  if (!outline) return true;
  if (path.length === 0 && format === 'toml') return true;
  // No host reads a JSON file that holds only comments, so its braces stay.
  if (path.length === 0 && format === 'json' && emptyForm === null) return false;
  const endOf = (offset: number) => (format === 'json' ? offset : lineEnd(text, offset));
  const members = (outline.members ?? [...(outline.children?.values() ?? [])].map(({ value }) => value)).values();
  const [from, to] = [(outline.key ?? outline.value).start, endOf(outline.value.end)];
  let member = members.next().value;
  return comments.every(({ start }) => {
    while (member && endOf(member.end) <= start) member = members.next().value;
    return start < from || start >= to || (member !== undefined && start >= member.start);
  });
}
