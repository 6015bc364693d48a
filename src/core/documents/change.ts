import type { Step } from './document.js';
import { isList, isObject, type Json, type JsonObject, member, membersOf, sameJson } from './json-value.js';

export type Addition = readonly [step: Step, value: Json];

export interface MemberChanges {
  readonly kind: 'members';
  /** The container afterwards. */
  readonly value: Json;
  readonly changed: ReadonlyMap<Step, Change>;
  readonly added: readonly Addition[];
}

/** The least that must be rewritten to turn one value into another. */
export type Change = { readonly kind: 'remove' } | { readonly kind: 'replace'; readonly value: Json } | MemberChanges;

export function changeBetween(before: Json | undefined, after: Json | undefined): Change | undefined {
  if (before === after || Object.is(before, after)) return undefined;
  if (after === undefined) return { kind: 'remove' };
  if (isObject(before) && isObject(after)) return objectChange(before, after);
  if (isList(before) && isList(after)) return listChange(before, after);
  return { kind: 'replace', value: after };
}

function objectChange(before: JsonObject, after: JsonObject): Change | undefined {
  const changed = new Map<Step, Change>();
  for (const key of Object.keys(before)) {
    const change = changeBetween(before[key], member(after, key));
    if (change) changed.set(key, change);
  }
  const added = membersOf(after).filter(([key]) => !Object.hasOwn(before, key));
  return changed.size + added.length > 0 ? { kind: 'members', value: after, changed, added } : undefined;
}

/** Turning [a, b, c] into [a, c] removes b and leaves the text of c alone, rather than rewriting b as c. */
function listChange(before: readonly Json[], after: readonly Json[]): Change | undefined {
  if (sameJson(before, after)) return undefined;
  const lastIndex = new Map(before.map((item, index) => [JSON.stringify(item), index]));
  const foundAt = after.map((item) => lastIndex.get(JSON.stringify(item)) ?? -1);
  const changed = new Map<Step, Change>();
  let next = 0;
  for (const [index, item] of before.entries()) {
    const skipped = (foundAt[next] ?? -1) > index && !sameJson(item, after[next]);
    const change = changeBetween(item, skipped ? undefined : after[next++]);
    if (change) changed.set(index, change);
  }
  return { kind: 'members', value: after, changed, added: membersOf(after).slice(next) };
}
