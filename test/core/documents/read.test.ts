import { describe, expect, test } from 'vitest';
import { readDocument } from '../../../src/core/documents/read.js';
import { sourceSpan, stringsIn } from '../../../src/core/documents/strings.js';

const read = (format, text, options?) => {
  const outcome = readDocument('file', format, text, options);
  if (!outcome.ok) throw new Error(outcome.diagnostics[0].message);
  return outcome.value;
};
const refusal = (format, text) => readDocument('file', format, text).diagnostics?.[0];
const cut = (text, span) => text.slice(span.start, span.end);

describe.each([
  ['json', '// note\n{\n\t"s": {"__proto__": {"args": ["a", "x\\ty\\u00e9KEY!",]}}\n}\n', '// note'],
  ['toml', '# note\n[s.__proto__]\n\targs = ["a", "x\\ty\\u00e9KEY!"]\n', '# note'],
  ['yaml', '# note\ns:\n  __proto__:\n    args: [a, "x\\ty\\u00e9KEY!"]\n', '# note'],
])('%s', (format, clean, comment) => {
  test.each([clean, `\uFEFF${clean}`, clean.replaceAll('\n', '\r\n'), clean.trimEnd()])('reads %j', (text) => {
    const document = read(format, text);
    const path = ['s', '__proto__', 'args', 1];
    expect(JSON.stringify(document.value)).toBe('{"s":{"__proto__":{"args":["a","x\\tyéKEY!"]}}}');
    expect(cut(text, document.locate(['s', '__proto__']).key)).toMatch(/^"?__proto__"?$/);
    expect(cut(text, sourceSpan(document, path, { start: 4, end: 7 }))).toBe('KEY');
    expect(document.notation().comments.map((span) => cut(text, span))).toEqual([comment]);
    expect(stringsIn(document.value).at(-1).path).toEqual(path);
  });

  test.each(['', '\uFEFF', ' \n', comment])('finds no value in %j', (text) => {
    expect(read(format, text).value).toBeUndefined();
  });
});

test.each([
  ['json', '{\n"a": "C:\\Users\\hidden"}', 2, 'backslash'],
  ['json', "{'hidden': 1}", 1, 'single quotes'],
  ['json', '{"a": 1\n"hidden": 2}', 2, 'comma'],
  ['json', '{\n<<<<<<< hidden\n}', 2, 'merge-conflict'],
  ['json', '```json\n{"hidden": 1}\n```', 1, 'code fence'],
  ['toml', 'a = 1\rhidden = 2\r', 1, 'carriage return'],
  ['toml', 'a =\u00A0"hidden"', 1, 'no-break'],
  ['yaml', 'a: 1\nb:\u00A0hidden\nc: 1', 2, 'no-break'],
  ['toml', 'a = 1\na = "hidden"', 2, 'twice'],
  ['toml', 'a = "C:\\Users\\hidden"', 1, 'backslash'],
  ['toml', 'a = "C:\\hidden"', 1, 'backslash'],
  ['yaml', 'a:\n\tb: hidden', 2, 'tab'],
  ['yaml', 'a: [${hidden}]', 1, 'placeholder'],
  ['yaml', 'a: {k: ${hidden}}', 1, 'placeholder'],
  ['yaml', 'a:\n  - @hidden/pkg', 2, '@scope'],
  ['yaml', 'a: "C:\\hidden"', 1, 'backslash'],
  ['yaml', 'a: &hidden [*hidden]', 1, 'alias'],
])('%s %j names the cause without quoting the source', (format, text, line, cause) => {
  expect(refusal(format, text)).toMatchObject({
    code: 'syntax/invalid',
    file: 'file',
    line,
    message: expect.stringContaining(cause),
  });
  expect(refusal(format, text).message).not.toContain('hidden');
});

test.each([
  ['json', '['.repeat(1e5)],
  ['toml', `a = ${'['.repeat(1e5)}`],
  ['toml', `${'a.'.repeat(1e4)}a = 1`],
  ['yaml', '['.repeat(1e5)],
  ['yaml', '- '.repeat(1e5)],
  ['yaml', `a0: &a0 1\n${Array.from({ length: 300 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]\n`).join('')}`],
])('refuses deep %s (%#)', (format, text) => {
  expect(refusal(format, text).code).toBe('limit/nesting');
});

test.each(['', ' '.repeat(1000)])(
  'brackets in JSON strings and comments are neither depth nor ends (%#)',
  (padding) => {
    const open = '['.repeat(300);
    const inner = `[${padding}"\\\\", "\\"]", /* "] */ [] // ]\n]`;
    const document = read('json', `{"a": ${inner}, "b": "\\"${open}" /* ${open} */} // ${open}`);
    expect(cut(document.text, document.locate(['a']).value)).toBe(inner);
    expect(document.value.b).toBe(`"${open}`);
  },
);

test('refuses an alias bomb', () => {
  const levels = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`);
  expect(refusal('yaml', `a0: &a0 x\n${levels.join('')}`).code).toBe('limit/aliases');
});

test('resolves merge keys, and own keys win', () => {
  expect(read('yaml', 'a: &a {x: 1, y: 2}\nb:\n  y: 3\n  <<: *a\n').value.b).toEqual({ x: 1, y: 3 });
});

test('keeps scalars as typed on request', () => {
  expect(read('yaml', '\uFEFF- 1.10\n- 007\n- True\n- ~', { scalarsAsText: true }).value).toEqual([
    '1.10',
    '007',
    'True',
    null,
  ]);
});

test.each(['json', 'yaml'])('lists repeated %s keys, and the last counts', (format) => {
  const document = read(format, '{"s": {"a": 1, "a": 2}}');
  expect(document.notation().duplicates).toEqual([
    { path: ['s', 'a'], first: { start: 7, end: 10 }, again: { start: 15, end: 18 } },
  ]);
  expect(cut(document.text, document.locate(['s', 'a']).value)).toBe('2');
});
