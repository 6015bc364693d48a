import type { Span } from '../diagnostics/diagnostic.js';
import { formatPath, type KeyPath } from '../documents/json-value.js';
import { findSecretsInText } from './detect.js';

export const REDACTED = '<redacted>';

/** Anything shorter occurs in ordinary text by chance, and hiding it there would give it away. */
const SHORTEST = 3;

const SHORTEST_PART = 6;

/**
 * Hides the known values, also where they are escaped for JSON or a URL, and whatever else looks like a secret.
 * Of `credentials`, it also hides the parts and the Base64 that programs like to log.
 */
export function redact(text: string, knownValues: Iterable<string>, credentials: readonly string[] = []): string {
  return hideSpans(text, [...findSecretsInText(text), ...occurrences(text, knownValues), ...parts(text, credentials)]);
}

function parts(text: string, credentials: readonly string[]): Span[] {
  const runsOf = (whole: string): string[] =>
    Array.from({ length: whole.length - SHORTEST_PART + 1 }, (_, start) => whole.slice(start, start + SHORTEST_PART));
  // Base64 differs with the value's offset in what was encoded.
  const encoded = (value: string): string[] => {
    const bytes = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join('');
    return [0, 1, 2].map((offset) => btoa(bytes.slice(offset)));
  };
  const known = new Set(credentials.flatMap((value) => [value, ...encoded(value)]).flatMap(runsOf));
  if (known.size === 0) return [];
  const spans: { start: number; end: number }[] = [];
  for (let start = 0; start + SHORTEST_PART <= text.length; start++) {
    const end = start + SHORTEST_PART;
    if (known.has(text.slice(start, end))) spans.push({ start, end });
  }
  return spans;
}

/** Hides just these values, in text that is known to hold no others. */
export function hideValues(text: string, values: Iterable<string>): string {
  return hideSpans(text, occurrences(text, values));
}

export function occurrences(text: string, knownValues: Iterable<string>): Span[] {
  const spans: Span[] = [];
  for (const value of knownValues) {
    for (const form of formsOf(value)) {
      for (let start = text.indexOf(form); start !== -1; start = text.indexOf(form, start + form.length))
        spans.push({ start, end: start + form.length });
    }
  }
  return spans;
}

export function hideSpans(text: string, spans: readonly Span[]): string {
  let [shown, offset] = ['', 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start >= offset) shown += text.slice(offset, start) + REDACTED;
    offset = Math.max(offset, end);
  }
  return shown + text.slice(offset);
}

function formsOf(value: string): string[] {
  if (value.length < SHORTEST) return [];
  if (/^[\w.-]+$/.test(value)) return [value];
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const inForm = new URLSearchParams({ v: value }).toString().slice(2);
  // The encoders throw on half of a surrogate pair.
  const wellFormed = value.replace(/\p{Surrogate}/gu, '\uFFFD');
  const inUrl = [encodeURIComponent(wellFormed), encodeURI(wellFormed), inForm];
  // Output is often handled a line at a time.
  const lines = value.split(/\r?\n/).filter((line) => line.trim().length >= 8);
  return [...new Set([value, inJson(value), inJson(inJson(value)), ...inUrl, ...lines])];
}

const LONGEST_NAME = 80;

/** A name from a file, for a message. People paste credentials into keys too. */
export function quote(name: string): string {
  const shown = redact(name, []);
  return `"${shown.length > LONGEST_NAME ? `${shown.slice(0, LONGEST_NAME)}…` : shown}"`;
}

export function shownPath(path: KeyPath): string {
  return formatPath(path.map((step) => (typeof step === 'string' ? redact(step, []) : step)));
}
