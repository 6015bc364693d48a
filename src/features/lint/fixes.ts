// Edits for findings. A JSON string is also a string in TOML and YAML.
import type { Span } from '../../core/diagnostics/diagnostic.js';
import type { Document } from '../../core/documents/document.js';
import type { KeyPath } from '../../core/documents/json-value.js';
import { sourceSpan } from '../../core/documents/strings.js';
import { quote } from '../../core/secrets/redact.js';
import type { Fix } from './rule.js';
import type { PlacedText } from './subjects.js';

export function replaceSpan(title: string, span: Span | undefined, text: string): Fix | undefined {
  return span && { title, edits: [{ start: span.start, end: span.end, text }] };
}

export function replaceString(title: string, document: Document, path: KeyPath, text: string): Fix | undefined {
  return replaceSpan(title, document.locate(path)?.value, JSON.stringify(text));
}

/** Only in JSON: TOML and YAML may spell one key in several places. */
export function renameKey(document: Document, path: KeyPath, key: string): Fix | undefined {
  if (document.format !== 'json') return undefined;
  return replaceSpan(`Rename to ${quote(key)}`, document.locate(path)?.key, JSON.stringify(key));
}

/** Adds a member to a JSON object, before the one at `path` and in its layout. */
export function insertBefore(document: Document, path: KeyPath, key: string, value: string): Fix | undefined {
  const start = document.format === 'json' ? document.locate(path)?.key?.start : undefined;
  if (start === undefined) return undefined;
  const before = document.text.slice(Math.max(start - 200, 0), start);
  const gap = /\r?\n[ \t]*$/.exec(before)?.[0] ?? ' ';
  const added = `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  return replaceSpan(`Add ${added}`, { start, end: start }, `${added},${gap}`);
}

/** Where a stretch of a value stands in the file, if it is written there just as it reads. */
export function spanInFile(document: Document, { path, text }: PlacedText, within: Span): Span | undefined {
  const span = sourceSpan(document, path, within);
  return span && document.text.slice(span.start, span.end) === text.slice(within.start, within.end) ? span : undefined;
}
