// The readers pass over what they cannot use. An import has to say so instead.
import { isList, isObject, type Json, type JsonObject, member } from '../documents/json-value.js';
import { declaredKind, unusedKeys, urlKeys } from '../host-config/read-entry.js';
import type { EntryShape } from '../matrix/schema.js';
import type { Notes } from './draft.js';

const isText = (value: Json | undefined): boolean => value !== undefined && typeof value !== 'object';

export function checkTypes(entry: JsonObject, shape: EntryShape, notes: Notes): void {
  const demand = (keys: (string | undefined)[], what: string, fits: (value: Json) => boolean): void => {
    for (const key of keys) {
      const value = member(entry, key ?? '') ?? null;
      if (key && value !== null && !fits(value)) notes.fail('import/invalid-entry', `"${key}" must be ${what}.`, [key]);
    }
  };
  const isWords = (value: Json): boolean => isList(value) && value.every(isText);
  demand(['command'], 'text', (value) => typeof value === 'string' || (isWords(value) && entry.args === undefined));
  demand(['args'], 'a list of text', isWords);
  demand([shape.forwardKey], 'a list of names', isList);
  demand([shape.stdio.cwd, shape.bearerKey, ...urlKeys(shape)], 'text', (value) => typeof value === 'string');
  demand(
    [shape.stdio.env, shape.http?.headers, shape.headerVariablesKey],
    'a mapping of names to text',
    (value) => isObject(value) && Object.values(value).every(isText),
  );
  demand([shape.typeKey], 'a known transport', (value) => declaredKind(shape, String(value)) !== undefined);
}

/** Keys of the other kind of server, which the manifest does not allow beside this kind. */
export function reportUnusedKeys(entry: JsonObject, shape: EntryShape, kind: 'local' | 'remote', notes: Notes): void {
  for (const key of unusedKeys(entry, shape, kind))
    notes.warn('import/dropped', `"${key}" is left out, as a ${kind} server has no use for it.`, [key]);
}
