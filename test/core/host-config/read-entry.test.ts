import { expect, test } from 'vitest';
import { readEntry } from '../../../src/core/host-config/read-entry.js';
import { harnessOf } from '../../support/targets.js';

const read = (host, entry) => readEntry(harnessOf(host), entry);
const at = (text, ...path) => ({ text, path });
const url = 'https://a.test/mcp';

test('each value of a local entry comes with the keys that lead to it', () => {
  expect(read('gemini', { command: 'node', args: ['a.js'], env: { A: '1' }, cwd: 'tools' }).launch).toEqual({
    kind: 'local',
    command: at('node', 'command'),
    args: [at('a.js', 'args', 0)],
    env: new Map([['A', at('1', 'env', 'A')]]),
    cwd: at('tools', 'cwd'),
  });
});

test("opencode's command is a list, and its variables have another key", () => {
  expect(read('opencode', { type: 'local', command: ['node', 'a.js'], environment: { A: '1' } }).launch).toEqual({
    kind: 'local',
    command: at('node', 'command', 0),
    args: [at('a.js', 'command', 1)],
    env: new Map([['A', at('1', 'environment', 'A')]]),
  });
});

test('numbers become text, and other wrong types are left out without moving the rest', () => {
  const { launch } = read('claude-code', { command: 'x', args: [null, 80, ['a'], true], env: { A: {}, B: 2 } });
  expect(launch.args).toEqual([at('80', 'args', 1), at('true', 'args', 3)]);
  expect([...launch.env]).toEqual([['B', at('2', 'env', 'B')]]);
});

test('a key that the host does not read is not read', () => {
  expect(read('claude-code', { command: 'x', cwd: 'tools', env_vars: ['A'] })).toMatchObject({ forwarded: [] });
  expect(read('claude-code', { command: 'x', cwd: 'tools' }).launch.cwd).toBeUndefined();
});

test.each([
  ['claude-code', { type: 'http', url }, 'http', 'url'],
  ['claude-code', { type: 'streamable-http', url }, 'http', 'url'],
  ['claude-code', { type: 'sse', url, command: 'x' }, 'sse', 'url'],
  ['gemini', { httpUrl: url }, 'http', 'httpUrl'],
  ['opencode', { type: 'remote', url }, 'http', 'url'],
  ['codex', { url }, 'http', 'url'],
])('%s reaches %j over %s', (host, entry, transport, key) => {
  expect(read(host, entry).launch).toMatchObject({ kind: 'remote', transport, url: at(url, key) });
});

test('a type that says stdio wins over a URL', () => {
  expect(read('claude-code', { type: 'stdio', command: 'x', url }).launch.kind).toBe('local');
});

test('Codex names variables in keys of their own', () => {
  const { forwarded } = read('codex', { command: 'x', env_vars: ['A', { name: 'B' }] });
  expect(forwarded).toEqual([at('A', 'env_vars', 0), at('B', 'env_vars', 1, 'name')]);
  const entry = { url, bearer_token_env_var: 'T', env_http_headers: { 'X-Key': 'K' }, http_headers: { 'X-Id': '7' } };
  const { bearer, headerVariables, launch } = read('codex', entry);
  expect(bearer).toEqual(at('T', 'bearer_token_env_var'));
  expect([...headerVariables]).toEqual([['X-Key', at('K', 'env_http_headers', 'X-Key')]]);
  expect([...launch.headers]).toEqual([['X-Id', at('7', 'http_headers', 'X-Id')]]);
});

test("VS Code's dotenv file is found", () => {
  expect(read('vscode', { command: 'x', envFile: '.env' }).envFile).toEqual(at('.env', 'envFile'));
});

test.each([[undefined], [null], ['node'], [[]], [{}], [{ args: ['a'] }], [{ command: {} }]])(
  '%j starts nothing',
  (entry) => {
    expect(read('claude-code', entry).launch).toBeUndefined();
  },
);
