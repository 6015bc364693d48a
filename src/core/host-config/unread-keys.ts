// What `readEntry` passes over, and a rewrite of the entry would therefore lose.
import { isList, isObject, type Json, member, membersOf } from '../documents/json-value.js';
import type { EntryShape } from '../matrix/schema.js';
import { namesVariable } from '../secrets/detect.js';
import { declaredKind, urlKeys } from './read-entry.js';

const isText = (value: Json | undefined): boolean => value !== undefined && typeof value !== 'object';

/** The keys whose value has the wrong type, each with what it must be. */
export function mistypedKeys(entry: Json, shape: EntryShape): [key: string, what: string][] {
  const mistyped: [string, string][] = [];
  const demand = (keys: (string | undefined)[], what: string, fits: (value: Json) => boolean): void => {
    for (const key of keys) {
      const value = member(entry, key ?? '') ?? null;
      if (key && value !== null && !fits(value)) mistyped.push([key, what]);
    }
  };
  const isWords = (value: Json): boolean => isList(value) && value.every(isText);
  demand(
    ['command'],
    'text',
    (value) => typeof value === 'string' || (isWords(value) && member(entry, 'args') === undefined),
  );
  demand(['args'], 'a list of text', isWords);
  demand([shape.forwardKey], 'a list of names', isList);
  demand([shape.stdio.cwd, shape.bearerKey, ...urlKeys(shape)], 'text', (value) => typeof value === 'string');
  demand(
    [shape.stdio.env, shape.http?.headers, shape.headerVariablesKey],
    'a mapping of names to text',
    (value) => isObject(value) && Object.values(value).every(isText),
  );
  // People put the value itself under these keys.
  const areNames = (value: Json): boolean =>
    (typeof value === 'object' ? Object.values(value ?? {}) : [value]).every(
      (each) => typeof each !== 'string' || namesVariable(each),
    );
  demand(
    [shape.forwardKey, shape.bearerKey, shape.headerVariablesKey],
    "given a variable's name, never its value",
    areNames,
  );
  demand([shape.typeKey], 'a known transport', (value) => declaredKind(shape, String(value)) !== undefined);
  return mistyped;
}

/** The keys of the other kind of server that the entry has a value for. */
export function unusedKeys(entry: Json, shape: EntryShape, kind: 'local' | 'remote'): string[] {
  const keys =
    kind === 'local'
      ? [...urlKeys(shape), shape.http?.headers, shape.bearerKey, shape.headerVariablesKey]
      : ['command', 'args', shape.stdio.env, shape.stdio.cwd, shape.forwardKey];
  return keys
    .filter((key) => key !== undefined)
    .filter((key) => {
      const value = member(entry, key) ?? '';
      return typeof value === 'object' ? membersOf(value).length > 0 : value !== '';
    });
}
