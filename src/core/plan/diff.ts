// A diff that is safe to print whatever the file holds: a word is shown only if it is known to be harmless.
import { structuredPatch } from 'diff';
import { isList, isObject, type Json } from '../documents/json-value.js';
import { REDACTED } from '../secrets/redact.js';

const WORD = /[^\s"',:=[\]{}]+/g;
const HIDDEN_RUN = new RegExp(`${REDACTED}(?:[ ,:=]{0,4}${REDACTED})+`, 'g');
const SYNTAX = ['true', 'false', 'null', '-', '#', '//', '/*', '*/'];
/** Past this many changed lines, finding the shortest diff takes longer than it is worth. */
const MOST_EDITS = 2000;

export interface Showable {
  /** Shown with their keys and values. */
  readonly values: readonly Json[];
  /** Only their keys are shown. */
  readonly keysOf: readonly Json[];
}

/** The hunks of a unified diff, as lines. */
export function redactedDiff(before: string, after: string, showable: Showable): string[] {
  const harmless = new Set(SYNTAX);
  for (const value of showable.values) collect(value, true, harmless);
  for (const value of showable.keysOf) collect(value, false, harmless);
  // A TOML header joins keys with dots.
  const isHarmless = (word: string): boolean =>
    harmless.has(word) || word.split('.').every((piece) => piece === '' || harmless.has(piece));
  const hide = (line: string): string =>
    line.replace(WORD, (word) => (isHarmless(word) ? word : REDACTED)).replace(HIDDEN_RUN, REDACTED);

  return hunksOf(before, after).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newLines === 0 ? newStart - 1 : newStart},${newLines} @@`,
    ...lines.map((line) => (line[0] === '\\' ? line : line[0] + hide(line.slice(1).replace(/^\uFEFF|\r$/g, '')))),
  ]);
}

function hunksOf(before: string, after: string): ReturnType<typeof structuredPatch>['hunks'] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: MOST_EDITS });
  if (patch) return patch.hunks;
  const linesOf = (text: string, sign: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  const [removed, added] = [linesOf(before, '-'), linesOf(after, '+')];
  return [
    { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] },
  ];
}

function collect(value: Json, withValues: boolean, words: Set<string>): void {
  const add = (text: string): void => {
    for (const word of `${text} ${JSON.stringify(text)}`.match(WORD) ?? []) words.add(word);
  };
  if (isList(value)) for (const item of value) collect(item, withValues, words);
  else if (isObject(value)) {
    for (const [key, item] of Object.entries(value)) {
      add(key);
      collect(item, withValues, words);
    }
  } else if (withValues) add(String(value));
}
