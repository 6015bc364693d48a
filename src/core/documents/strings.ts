import type { Span } from '../diagnostics/diagnostic.js';
import type { Document } from './document.js';
import { isList, isObject, type Json, type KeyPath, valueAt } from './json-value.js';

/** Escapes are not mapped in a longer string. It may have thousands of findings, and each would scan it again. */
const LONGEST_MAPPED = 8000;

export interface StringValue {
  readonly path: KeyPath;
  readonly text: string;
}

/** Every string in `value`, keys aside. Paths start with `base`. */
export function stringsIn(value: Json | undefined, base: KeyPath = []): StringValue[] {
  const found: StringValue[] = [];
  const walk = (item: Json | undefined, path: KeyPath): void => {
    if (typeof item === 'string') found.push({ path, text: item });
    else if (isList(item)) for (const [index, child] of item.entries()) walk(child, [...path, index]);
    else if (isObject(item)) for (const [key, child] of Object.entries(item)) walk(child, [...path, key]);
  };
  walk(value, base);
  return found;
}

/**
 * The source of a stretch of the string at `path`. Where that cannot be told, as in folded lines or behind an alias,
 * it is the whole value with its quotes.
 */
export function sourceSpan(document: Document, path: KeyPath, inner: Span): Span | undefined {
  const whole = document.locate(path)?.value;
  const decoded = valueAt(document.value, path);
  if (!whole || typeof decoded !== 'string') return whole;
  const source = document.text.slice(whole.start, whole.end);
  const opening = (document.format === 'toml' ? /^(?:"""|''')(?:\r?\n)?|^["']/ : /^["']/).exec(source)?.[0] ?? '';
  const body = source.slice(opening.length, source.length - opening.trimEnd().length);
  const base = whole.start + opening.length;
  const isLong = body.length > LONGEST_MAPPED;
  if (isLong ? body.length === decoded.length : body === decoded)
    return { start: base + inner.start, end: base + inner.end };
  const escapes = opening[0] === '"' ? /\\(?:x.{2}|u.{4}|U.{8}|.)/g : opening === "'" ? /''/g : undefined;
  if (!escapes || isLong || body.includes('\n')) return whole;
  let { start, end } = inner;
  let surplus = 0;
  for (const { 0: written, index } of body.matchAll(escapes)) {
    const units = written[1] === 'U' && Number.parseInt(written.slice(2), 16) > 0xffff ? 2 : 1;
    if (index - surplus < inner.start) start += written.length - units;
    if (index - surplus < inner.end) end += written.length - units;
    surplus += written.length - units;
  }
  return body.length - surplus === decoded.length ? { start: base + start, end: base + end } : whole;
}

/** A copy of `value` in which `change` has replaced each scalar. Paths start with `path`. */
export function mapScalars(value: Json, path: KeyPath, change: (scalar: Json, path: KeyPath) => Json): Json {
  if (isList(value)) return value.map((item, index) => mapScalars(item, [...path, index], change));
  if (!isObject(value)) return change(value, path);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapScalars(item, [...path, key], change)]),
  );
}
