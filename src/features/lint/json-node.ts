import { isList, isObject, type Json, type KeyPath, member, valueAt } from '../../core/documents/json-value.js';

/** A value of a file that may have any shape, and where it is. */
export interface JsonNode {
  readonly value: Json;
  readonly path: KeyPath;
}

/** The items of the list under `keys`, or none if that is no list. */
export function itemsAt({ value, path }: JsonNode, ...keys: KeyPath): JsonNode[] {
  const list = valueAt(value, keys);
  return isList(list) ? list.map((item, index) => ({ value: item, path: [...path, ...keys, index] })) : [];
}

export function textAt({ value }: JsonNode, key: string): string | undefined {
  const text = member(value, key);
  return typeof text === 'string' ? text : undefined;
}

export function keysOf(value: Json | undefined): string[] {
  return isObject(value) ? Object.keys(value) : [];
}
