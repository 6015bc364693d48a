import { describe, expect, test } from 'vitest';
import { lintText } from '../../../src/features/lint/lint.js';
import { Memo } from '../../../src/features/lint/memo.js';
import { brief, lintFiles } from './support.js';

const local = { command: 'notes' };
const remote = { type: 'http', url: 'https://mcp.example.com/mcp' };
const servers = (notes) => ({ mcpServers: { notes } });
const alone = (file, content, options) =>
  lintText(file, typeof content === 'string' ? content : JSON.stringify(content), { ...options });

describe('which host a file is for', () => {
  test.each([
    ['a/.cursor/mcp.json', servers(local), 'cursor path'],
    ['C:\\work\\.vscode\\mcp.json', {}, 'vscode path'],
    ['.opencode/opencode.json', {}, 'opencode path'],
    ['backup/claude_desktop_config.json', servers(local), 'claude-desktop path'],
    ['.mcp.json', servers(local), 'claude-code path'],
    ['.mcp.json', servers({ command: '${CLAUDE_PLUGIN_ROOT}/notes' }), 'claude-plugin path'],
    ['<stdin>', '[mcp_servers.notes]\ncommand = "notes"', 'codex content'],
    ['<stdin>', 'mcp_servers:\n  notes:\n    command: notes', 'hermes content'],
    ['<stdin>', { mcp: { notes: { type: 'local', command: ['notes'] } } }, 'opencode content'],
    ['<stdin>', { servers: { notes: { command: '${workspaceFolder}/notes' } } }, 'vscode content'],
    ['<stdin>', { projects: { '/a': servers(local) } }, 'claude-code content'],
    ['<stdin>', servers(local), 'claude-code guess'],
  ])('%s with %j', (file, content, expected) => {
    const { target, basis } = alone(file, content).config;
    expect(`${target.harness.id} ${basis}`).toBe(expected);
  });

  test.each([
    ['package.json', { name: 'x', scripts: { mcp: 'node x' } }],
    ['tsconfig.json', '{ // comment\n "broken": '],
    ['asyncapi.json', { servers: { live: { url: 'broker.example.com' } } }],
    ['tasks.json', { build: { command: 'make all' } }],
    ['plugin.json', '{ "id": "a-dashboard-panel", }'],
    ['.claude/settings.json', { permissions: {} }],
  ])('%s is none', (file, content) => {
    expect(alone(file, content)).toEqual({ kind: 'other', diagnostics: [] });
  });

  test('--host wins over the path', () => {
    const found = alone('.cursor/mcp.json', servers({ url: remote.url }), { host: { host: 'claude-code' } });
    expect(brief(found.diagnostics)).toEqual(['error entry/missing-type']);
  });

  test('with a guessed host, only what fails everywhere is an error', () => {
    const found = alone('<stdin>', `// ours\n${JSON.stringify({ mcpServers: { a: {}, workspace: local } })}`);
    expect(brief(found.diagnostics).filter((each) => each.startsWith('error'))).toEqual(['error entry/incomplete']);
    expect(brief(found.diagnostics)).toContain('warning name/reserved');
  });

  test("a plugin's author is no server", () => {
    const manifest = { name: 'notes', author: { name: 'A team', url: 'https://example.com' } };
    expect(lintFiles({ '.claude-plugin/plugin.json': manifest })).toEqual([]);
  });

  test("a plugin's server file may be a bare map, and takes its options from the manifest beside it", () => {
    const found = lintFiles({
      'plug/.claude-plugin/plugin.json': { name: 'notes', userConfig: { region: {} } },
      'plug/.mcp.json': { notes: { command: 'notes', args: ['${user_config.region}', '${user_config.regoin}'] } },
    });
    expect(found).toMatchObject([{ code: 'placeholder/undeclared', path: '$.notes.args[1]' }]);
    expect(found[0].message).toContain('Did you mean "region"?');
  });

  test('a bare map is a warning where another reader takes it, and else an error', () => {
    expect(brief(lintFiles({ '.mcp.json': { notes: local } }))).toEqual(['warning file/root-key']);
    expect(brief(lintFiles({ '.cursor/mcp.json': { notes: local } }))).toEqual(['error file/root-key']);
  });
});

describe('files that the host does not read', () => {
  test.each([
    [{ 'mcp.json': servers(local) }, {}, 'mcp.json'],
    [{ '.claude/.mcp.json': servers(local) }, {}, '.claude/.mcp.json'],
    [{ '.mcp.json': {}, '.github/mcp.json': servers(local) }, {}, '.github/mcp.json'],
    [{ '~/.claude.json': servers(local) }, { CLAUDE_CONFIG_DIR: '/elsewhere' }, '~/.claude.json'],
  ])('%j', (files, env, file) => {
    const found = lintFiles(files, { env }).filter(({ severity }) => severity !== 'info');
    expect(found).toMatchObject([{ code: 'file/not-read', file }]);
  });
});

test('the usual Claude Desktop file is not read where the packaged app has its own', () => {
  const home = 'C:\\Users\\me';
  const machine = { platform: 'win32', home, env: {} };
  const site = { machine, root: home, exists: () => true, list: () => ['Claude_abc'] };
  const path = `${home}\\AppData\\Roaming\\Claude\\claude_desktop_config.json`;
  expect(alone(path, servers(local), { site }).diagnostics).toMatchObject([
    { code: 'file/not-read', message: expect.stringContaining('Packages\\Claude_abc') },
  ]);
});

describe('scopes', () => {
  test("a local server clashes with its own project's only", () => {
    const state = { projects: { '/project': servers(remote), '/other': servers(remote) } };
    expect(lintFiles({ '.mcp.json': servers(local), '~/.claude.json': state })).toMatchObject([
      { code: 'name/clash', file: '~/.claude.json', path: '$.projects["/project"].mcpServers.notes' },
    ]);
  });

  test('equal entries, and different hosts, do not clash', () => {
    const files = {
      '.mcp.json': servers(local),
      '~/.claude.json': servers(local),
      '~/.cursor/mcp.json': servers(remote),
    };
    expect(lintFiles(files)).toEqual([]);
  });
});

describe('the manifest', () => {
  const manifest = (notes, targets = ['claude-code']) => ({ version: 1, targets, servers: { notes } });

  test("gets the parser's findings, the server rules and what install would refuse", () => {
    const declared = manifest({ command: 'docker', args: ['run', '$IMAGE', '${ZONE}'], delivery: 'native' }, ['codex']);
    expect(brief(lintFiles({ 'mcpform.yaml': { ...declared, sever: 1 } })).sort()).toEqual([
      'error delivery/refused',
      'error manifest/unknown-key',
      'error wrapper/docker-stdin',
      'warning placeholder/near-miss',
    ]);
  });

  test('reports a withheld name at the value', () => {
    const declared = manifest({ url: remote.url, headers: { 'X-Key': '${NPM_TOKEN}' } });
    expect(lintFiles({ 'mcpform.yaml': declared })).toMatchObject([
      { code: 'placeholder/withheld', path: '$.servers.notes.headers.X-Key' },
    ]);
  });

  test('"ignore" covers that server, here and in host files', () => {
    const url = 'http://build-box.internal/mcp';
    const found = lintFiles({
      'mcpform.yaml': manifest({ url, ignore: ['url/plain-http'] }),
      '.mcp.json': { mcpServers: { notes: { type: 'http', url }, notes2: { type: 'http', url } } },
    });
    expect(found).toMatchObject([{ code: 'url/plain-http', path: '$.mcpServers.notes2.url' }]);
  });

  test('<NAME> is a variable, not a sample', () => {
    expect(lintFiles({ 'mcpform.yaml': manifest({ ...local, env: { KEY: '<YOUR_KEY>' } }) })).toEqual([]);
  });
});

describe('text that does not parse', () => {
  const quoted = '```json\n{ "mcpServers": {} }\n```\n';
  test.each([
    ['Dockerfile', 'FROM node\nRUN notes'],
    ['Makefile', 'all:\n\tnotes: a: b'],
    ['README.md', quoted],
    ['setup.ts', 'export default { "mcpServers": servers };'],
    ['chart/mcp-server.yaml', 'kind: Service\n---\nkind: Deployment\n'],
    ['templates/mcp.yaml', '{{ if .Values.on }}\na: [\n'],
  ])('is no finding in %s', (file, text) => {
    expect(alone(file, text)).toEqual({ kind: 'other', diagnostics: [] });
  });

  test.each([
    ['<stdin>', 'notes'],
    ['/dev/fd/63', '{ "servers": '],
    ['team-mcp.json', 'notes'],
    ['pasted.txt', quoted],
    ['.mcp.json.bak', '{ "mcpServers": '],
    ['copy.toml', '[mcp_servers.notes]\ncommand = notes'],
  ])('is a finding in %s', (file, text) => {
    expect(brief(alone(file, text).diagnostics)).toEqual(['error syntax/invalid']);
  });
});

test('what an editor remembers of a manifest never changes a finding', () => {
  const manifest = (target, from, name, more = '') =>
    `version: 1\ntargets: [${target}]\nservers:\n${more}  ${name}:\n    command: notes\n    args: ["\${REGION}"]\n    delivery: native\nvariables:\n  REGION: { from: ${from} }\n`;
  const versions = [
    manifest('claude', 'env', 'notes'),
    manifest('claude', 'store', 'notes'),
    manifest('claude', 'store', 'notes', '  above: { command: notes }\n'),
    manifest('claude', 'env', 'notes'),
    manifest('claude', 'env', 'workspace'),
    manifest('cursor', 'env', 'workspace'),
    manifest('codex', 'env', 'workspace'),
    manifest('codex', 'env', 'workspace').replace('native', 'auto'),
  ];
  const remarks = new Memo();
  const remembered = versions.map((text) => alone('mcpform.yaml', text, { remarks }).diagnostics);
  expect(remembered).toEqual(versions.map((text) => alone('mcpform.yaml', text).diagnostics));
  expect(remembered.map(({ length }) => length)).toEqual([0, 1, 1, 0, 1, 0, 1, 0]);
});
