import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';

const json = (entry) => ({ mcpServers: { a: { command: 'node', ...entry }, b: { command: 'node' } } });

test.each([
  ['"args" as a string', { args: 's.js' }, 'entry/wrong-type', true],
  ['"env" as a list', { env: ['A=1'] }, 'entry/wrong-type', true],
  ['a number in "args"', { args: [1] }, 'entry/wrong-type', true],
  ['a type that contradicts the keys', { type: 'http' }, 'entry/mixed-kinds', true],
  ['a credential', { env: { DB_PASSWORD: 'plum-otter-42' } }, 'secret/literal', false],
])('an entry with %s is never clean', async (_, entry, code, rejected) => {
  const { json: report, codes } = await sandbox({ '.mcp.json': json(entry) }).report(['verify']);
  expect(report.servers.map(({ status }) => status)).toEqual(['failed', 'clean']);
  expect(codes).toEqual(rejected ? [code, 'probe/not-started'] : [code]);
});

test('where one invalid entry costs the file, its neighbours fail too', async () => {
  const text = '[mcp_servers.a]\ncommand = "node"\nargs = "s.js"\n[mcp_servers.b]\ncommand = "node"\n';
  const { json: report } = await sandbox({ '.codex/config.toml': text }).report(['verify']);
  expect(report.servers.map(({ status }) => status)).toEqual(['failed', 'failed']);
});

test.each([
  ['localhost', true],
  ['127.0.0.1', true],
  ['[::1]', true],
  ['127.0.0.2', false],
  ['app.localhost', false],
  ['mcp.example.com', false],
])('lint, verify and install agree on plain http to %s in Kiro', async (host, accepted) => {
  const url = `http://${host}:3000/mcp`;
  const box = sandbox({ '.kiro/settings/mcp.json': { mcpServers: { a: { url } } } });
  expect((await box.report(['lint'])).codes).toEqual(accepted ? [] : ['url/plain-http']);
  expect((await box.report(['verify'])).json.servers[0].status).toBe(accepted ? 'clean' : 'failed');
  const project = sandbox({ 'mcpform.yaml': { version: 1, targets: ['kiro'], servers: { a: { url } } } });
  expect((await project.report(['install'])).json.files[0].servers[0].delivery).toBe(accepted ? 'native' : 'launcher');
});

test('a "url" beside a command costs Claude Desktop the file, for lint and verify alike', async () => {
  const file = 'claude_desktop_config.json';
  const box = sandbox({ [file]: json({ url: 'https://a.example/mcp' }) });
  expect(await box.report(['lint', file])).toMatchObject({
    status: 1,
    codes: expect.arrayContaining(['entry/unknown-key']),
  });
  expect((await box.report(['verify', file])).json.servers.map(({ status }) => status)).toEqual(['failed', 'failed']);
});

test("a credential in an entry's comment makes that entry fail", async () => {
  const text = '{"servers": {\n"a": {\n// password: plum-otter-42\n"command": "node"\n},\n"b": {"command": "node"}}}';
  const { json: report } = await sandbox({ '.vscode/mcp.json': text }).report(['verify']);
  expect(report.servers.map(({ status }) => status)).toEqual(['failed', 'clean']);
});
