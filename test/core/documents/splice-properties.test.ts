import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDocument } from '../../../src/core/documents/read.js';
import { splice } from '../../../src/core/documents/splice.js';
import { LAYOUTS } from './layouts.js';

const settings = { seed: 7, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 10) };
const awkward = [
  '__proto__',
  'constructor',
  '',
  'no',
  '1.10',
  '${X}',
  '@a/b',
  'a: b',
  '# c',
  '<<',
  'C:\\d',
  '-',
  '\n',
  '\u0085',
  '0o7',
];
const text = fc.oneof(fc.constantFrom(...awkward), fc.string(), fc.string({ unit: 'binary' }));
const key = fc.oneof(fc.constantFrom('n', 'args', 'env', 'A', 'k', 'l', 't'), text);
const record = (value) => fc.array(fc.tuple(key, value), { minLength: 1, maxLength: 4 }).map(Object.fromEntries);
const scalar = fc.oneof(text, fc.integer(), fc.boolean());
const entry = record(fc.oneof(scalar, fc.array(fc.oneof(scalar, record(scalar)), { maxLength: 4 }), record(scalar)));

function edit(format, source, edits, emptyForms = []) {
  const outcome = splice(readDocument('file', format, source).value, edits, emptyForms);
  expect(outcome.diagnostics).toBeUndefined();
  return outcome.value;
}
const dataOf = (format, source) => readDocument('file', format, source).value.value ?? {};

describe.each(LAYOUTS)('%s %j', (format, source) => {
  test('adding servers and removing them one by one gives back the bytes', () => {
    const servers = fc.uniqueArray(
      fc.tuple(
        text.filter((name) => name !== 'b'),
        entry,
      ),
      { selector: ([name]) => name, minLength: 1, maxLength: 3 },
    );
    fc.assert(
      fc.property(servers, (added) => {
        let state = edit(
          format,
          source,
          added.map(([name, value]) => ({ path: ['s', name], value })),
        );
        for (const [name] of added)
          state = edit(format, state.text, [{ path: ['s', name], value: undefined }], state.emptyForms);
        expect(state).toEqual({ text: source, emptyForms: [] });
      }),
      settings,
    );
  });

  test('the data follows the edits, and comments and line ends stay', () => {
    const batch = fc.array(
      fc.tuple(fc.constantFrom('old', 'b', 'new', '__proto__'), fc.option(entry, { nil: undefined, freq: 3 })),
    );
    fc.assert(
      fc.property(fc.array(batch, { maxLength: 3 }), (batches) => {
        const { s, ...others } = dataOf(format, source);
        const model = new Map(Object.entries(s ?? {}));
        let state = { text: source, emptyForms: [] };
        for (const edits of batches) {
          for (const [name, value] of edits) value ? model.set(name, value) : model.delete(name);
          state = edit(
            format,
            state.text,
            edits.map(([name, value]) => ({ path: ['s', name], value })),
            state.emptyForms,
          );
        }
        const { s: servers, ...rest } = dataOf(format, state.text);
        expect(new Map(Object.entries(servers ?? {}))).toEqual(model);
        expect(rest).toEqual(others);
        expect(state.text.match(/(?:#|\/\/|\/\*) keep/g)).toEqual(source.match(/(?:#|\/\/|\/\*) keep/g));
        if (source.includes('\r\n')) expect(state.text).not.toMatch(/(?<!\r)\n/);
      }),
      settings,
    );
  });
});
