import { expect, test } from 'vitest';
import { readHostConfig } from '../../../src/core/host-config/identify.js';
import { madeUpSite } from '../../support/targets.js';

const NOTES = { notes: { command: 'notes-mcp' } };
const USUAL = { mcpServers: NOTES };
const TOML = '[mcp_servers.notes]\ncommand = "notes-mcp"\n';

function read(file, content, options = {}) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return readHostConfig(file, text, { ...options });
}
const label = ({ harness, scope }) => `${harness.id}:${scope.name}`;
const verdict = ({ value }) => [label(value.target), value.basis];
const names = (entries) => entries.map(({ name }) => name);

test.each([
  ['/work/shop/.mcp.json', USUAL, 'claude-code:project'],
  ['/work/shop/.cursor/mcp.json', USUAL, 'cursor:project'],
  ['/home/me/.cursor/mcp.json', USUAL, 'cursor:user'],
  ['/work/shop/.vscode/mcp.json', { servers: NOTES }, 'vscode:project'],
  ['/home/me/.codex/config.toml', TOML, 'codex:user'],
  ['/backup/claude_desktop_config.json', USUAL, 'claude-desktop:user'],
])('%s is known by its path', (file, content, target) => {
  const config = read(file, content, { site: madeUpSite() });
  expect(verdict(config)).toEqual([target, 'path']);
  expect(names(config.value.entries)).toEqual(['notes']);
});

test('the host that the user names wins over the path', () => {
  expect(verdict(read('.mcp.json', USUAL, { host: { host: 'cursor' } }))).toEqual(['cursor:project', 'named']);
});

test("the manifest's targets decide between the hosts that read one file", () => {
  const config = read('.mcp.json', USUAL, { prefer: [{ host: 'copilot' }] });
  expect(verdict(config)).toEqual(['copilot:project', 'path']);
  expect(config.value.readers.map(label)).toContain('claude-code:project');
});

test("a plugin's manifest beside it makes .mcp.json the plugin's", () => {
  const site = madeUpSite({}, ['/work/shop/.claude-plugin/plugin.json']);
  expect(verdict(read('/work/shop/.mcp.json', USUAL, { site }))).toEqual(['claude-plugin:project', 'path']);
});

test.each([
  [TOML, 'codex:project', 'content'],
  [{ servers: { notes: { type: 'stdio', command: 'x', envFile: '.env' } } }, 'vscode:project', 'content'],
  [{ mcp: { notes: { type: 'local', command: ['notes-mcp'] } } }, 'opencode:project', 'content'],
  [USUAL, 'claude-code:project', 'guess'],
])('%j with no name is taken for %s, by %s', (content, target, basis) => {
  expect(verdict(read('<stdin>', content))).toEqual([target, basis]);
});

test('a file that holds two scopes gives the servers of both', () => {
  const content = { ...USUAL, projects: { '/work/shop': { mcpServers: { mine: { command: 'x' } } } } };
  const { entries } = read('/home/me/.claude.json', content, { site: madeUpSite() }).value;
  expect(entries.map(({ target, path }) => [label(target), path])).toEqual([
    ['claude-code:user', ['mcpServers', 'notes']],
    ['claude-code:local', ['projects', '/work/shop', 'mcpServers', 'mine']],
  ]);
});

test.each([[USUAL], [NOTES]])('in VS Code, the servers of %j are strays', (content) => {
  const { entries, strays } = read('.vscode/mcp.json', content).value;
  expect([entries, names(strays)]).toEqual([[], ['notes']]);
});

test.each([
  ['package.json', { name: 'shop', scripts: { test: 'x' } }],
  ['openapi.json', { servers: { live: { url: 'https://a.test' } } }],
  ['plugin.json', { name: 'for another program' }],
  ['tsconfig.json', '{ broken'],
  ['Dockerfile', 'FROM node\nRUN npm ci\n'],
])('%s is no config', (file, content) => {
  expect(read(file, content)).toBeUndefined();
});

test.each([
  ['.mcp.json', '{ broken'],
  ['settings.json', '{ "mcpServers": { broken'],
])('%s is a config that does not parse', (file, text) => {
  expect(read(file, text)).toMatchObject({ ok: false, diagnostics: [{ file, severity: 'error', line: 1 }] });
});
