import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/diagnostics/limits.js';
import { readDocument } from '../../../src/core/documents/read.js';
import { splice } from '../../../src/core/documents/splice.js';
import { startEditor } from '../../support/editor.js';
import { manifest, NOTES } from '../../support/manifests.js';
import { sandbox } from '../../support/sandbox.js';

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=512' } };
const STORE = '~/.config/mcpform/secrets.env';
const project = (files = {}) => sandbox({ 'mcpform.yaml': manifest(['claude-code'], { notes: NOTES }), ...files });
const codesOf = (outcome) => outcome.diagnostics?.map(({ code }) => code);

test.each([
  ['yaml', 'lines', () => `a: |\n${'\n'.repeat(LIMITS.tokens.yaml)}`, 'limit/tokens'],
  ['yaml', 'quoted text', () => `a: "${'a'.repeat(11_000_000)}"`, 'limit/tokens'],
  ['yaml', 'bytes', () => `#${' '.repeat(LIMITS.yamlOrTomlBytes)}`, 'limit/size'],
  ['yaml', 'errors', () => `a: [${','.repeat(100_000)}]`, 'syntax/invalid'],
  ['yaml', 'bad escapes', () => `a: "${'\\q'.repeat(4_000_000)}"`, 'syntax/invalid'],
  ['toml', 'values', () => `a = [${'1,'.repeat(LIMITS.tokens.toml)}]`, 'limit/tokens'],
  ['toml', 'bytes', () => `#${' '.repeat(LIMITS.yamlOrTomlBytes)}`, 'limit/size'],
  ['json', 'members', () => `[${'[],'.repeat(LIMITS.tokens.jsonContainer)}1]`, 'limit/tokens'],
  ['json', 'comments', () => `{${'/**/'.repeat(LIMITS.tokens.jsonContainer)}}`, 'limit/tokens'],
  ['json', 'values', () => `[${`[${'1,'.repeat(999)}1],`.repeat(LIMITS.tokens.json / 1000)}1]`, 'limit/tokens'],
])('%s with too many %s is refused', (format, _, text, code) => {
  expect(codesOf(readDocument('file', format, text()))).toEqual([code]);
});

test.each([
  ['limit/tokens', `a = [${'1,'.repeat(LIMITS.tokens.tomlToEdit)}]\n`],
  ['limit/string', `a = "${'a'.repeat(1_000_000)}"\n`],
])('TOML that is too much to edit can still be read: %s', (code, text) => {
  const document = readDocument('file', 'toml', text).value;
  expect(Object.keys(document.value)).toEqual(['a']);
  expect(codesOf(splice(document, [{ path: ['b'], value: 1 }]))).toEqual([code]);
});

test('no edit takes a file past a limit', () => {
  const edit = { path: ['b'], value: ','.repeat(LIMITS.tokens.toml) };
  expect(codesOf(splice(readDocument('file', 'toml', '').value, [edit]))).toEqual(['limit/tokens']);
});

test('a dense manifest under the size limit is refused within a small heap', async () => {
  const box = sandbox({ 'mcpform.yaml': `version: 1\nx: [${'{},'.repeat(5_000_000)}]\n` });
  expect(await box.report(['install'], SMALL_HEAP)).toMatchObject({ status: 2, codes: ['limit/tokens'] });
});

test('a manifest with a million errors is refused within a small heap', async () => {
  const box = sandbox({ 'mcpform.yaml': `version: 1\n${'"\n\n'.repeat(590_000)}` });
  expect(await box.report(['install'], SMALL_HEAP)).toMatchObject({ status: 2, codes: ['syntax/invalid'] });
});

const READERS = [
  [['install']],
  [['lint', '.mcp.json']],
  [['repair', '.mcp.json']],
  [['import', '.mcp.json']],
  [['verify', '.mcp.json']],
  [['add', 'more', '--from', '.mcp.json']],
];

/** A file with a hole takes no room on disk. */
function grow(box, file, bytes) {
  box.write(file, '');
  fs.truncateSync(box.at(file), bytes + 1);
  return box;
}

describe.each([
  ['limit/size', () => grow(project(), '.mcp.json', LIMITS.hostFileBytes)],
  ['limit/nesting', () => project({ '.mcp.json': `{"mcpServers":${'['.repeat(100_000)}` })],
  [
    'limit/tokens',
    () => project({ '.mcp.json': `{"mcpServers":{},"x":[${'{},'.repeat(LIMITS.tokens.jsonContainer)}1]}` }),
  ],
])('%s', (code, make) => {
  test.each(READERS)('is reported by %j', async (args) => {
    const { status, codes } = await make().report(args, SMALL_HEAP);
    expect(codes).toContain(code);
    expect(status).not.toBe(0);
  });
});

test.each([
  ['mcpform.yaml', LIMITS.manifestBytes, ['install']],
  ['mcpform.yaml', LIMITS.manifestBytes, ['lint']],
  ['mcpform.lock', LIMITS.hostFileBytes, ['install']],
  ['~/.local/state/mcpform/state.json', LIMITS.hostFileBytes, ['install']],
  [STORE, LIMITS.dotenvBytes, ['secret', 'list']],
  ['.env', LIMITS.dotenvBytes, ['run', '--from', 'A=file:.env', '--', 'node', '{{A}}']],
])('%s may not pass %d bytes in %j', async (file, limit, args) => {
  expect((await grow(project(), file, limit).run(args)).output).toContain('[limit/size]');
});

test.each(['mcpform.lock', '~/.local/state/mcpform/state.json'])('a deeply nested %s stops install', async (file) => {
  const { status, codes } = await project({ [file]: '['.repeat(100_000) }).report(['install']);
  expect([status, codes]).toEqual([2, [expect.stringMatching(/^(?:lock|state)\/invalid$/)]]);
});

test('the store never grows past what can be read again', async () => {
  const before = `A=${'a'.repeat(LIMITS.dotenvBytes - 10)}\n`;
  const box = sandbox({ [STORE]: before });
  expect((await box.run(['secret', 'set', 'B', '--store', 'file'], { input: 'b'.repeat(20) })).stderr).toContain(
    'limit/size',
  );
  expect(box.read(STORE) === before).toBe(true);
});

test("a variable's command may not print without end", async () => {
  const { stderr } = await sandbox().run(['run', '--from', 'A=command:["yes"]', '--', 'echo', '{{A}}']);
  expect(stderr).toContain('printed more than 1 MiB');
});

test.each([
  ['limit/tokens', 'mcpform.yaml', `x: [${'1,'.repeat(LIMITS.tokens.yaml)}]`],
  ['limit/nesting', '.mcp.json', '['.repeat(100_000)],
])('the language server reports %s in %s', async (code, name, text) => {
  const { open } = await startEditor();
  expect(await open(name, text).diagnostics()).toMatchObject([{ code }]);
});
