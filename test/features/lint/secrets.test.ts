import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';
import { lintFiles } from './support.js';

const BODY = 'k8Jq2Lm9Xv4Tn7Rb1Zc6' + 'Wd3Yf5Hs0PgAeUiO';
const TOKEN = `${'gh'}p_${BODY}`;
const claude = (notes) => ({ '.mcp.json': { mcpServers: { notes } } });
const secretsIn = (files) => lintFiles(files).filter(({ code }) => code === 'secret/literal');

test.each([
  ['env', claude({ command: 'notes', env: { KEY: TOKEN } })],
  ['a default', claude({ command: 'notes', env: { KEY: `\${env:KEY:-${TOKEN}}` } })],
  ['a key', claude({ command: 'notes', env: { [`${TOKEN} `]: 1 }, [TOKEN]: 1 })],
  ['an invalid URL', claude({ url: `example.com/mcp?token=${TOKEN}` })],
  ['a command line', claude({ command: `notes --token ${TOKEN}` })],
  ['another key', claude({ command: 'notes', oauth: { clientSecret: TOKEN } })],
  ['a launcher entry', claude({ command: 'mcpform', args: ['run', '--env', `API_KEY=${BODY}`, '--', 'notes'] })],
  [
    'a source command',
    claude({ command: 'mcpform', args: ['run', '--from', `KEY=command:["get","${TOKEN}"]`, '--', 'x'] }),
  ],
  ['a comment', { '.vscode/mcp.json': `{ "servers": { /* "old": { "env": { "KEY": "${TOKEN}" } } */ } }` }],
  ['the wrong root key', { '.cursor/mcp.json': { servers: { notes: { command: 'notes', args: [TOKEN] } } } }],
  ['a file that does not parse', { '.mcp.json': `{ "mcpServers": { "a": { "env": { "KEY": "${TOKEN}" ` }],
  ['the manifest', { 'mcpform.yaml': { version: 1, servers: { notes: { command: 'notes', args: [TOKEN] } } } }],
])('a credential in %s is an error, and no finding repeats it', (_, files) => {
  expect(secretsIn(files)[0]).toMatchObject({ severity: 'error', line: expect.any(Number) });
  const shown = lintFiles(files).map(({ message, path, fix }) => [message, path, fix?.title]);
  expect(JSON.stringify(shown)).not.toContain(BODY.slice(0, 8));
});

test('a piece of a password is not quoted as a placeholder', () => {
  for (const password of ['x9!k-$QUOKKA.7Zp', 'k2${QUOKKA-7}Zp9x', 'x9k:%QUOKKA%:7Zp']) {
    const found = lintFiles(claude({ command: 'notes', env: { DB_PASSWORD: password } }));
    expect(JSON.stringify(found.map(({ message }) => message))).not.toContain('QUOKKA');
  }
});

test('the advice is in a spelling that the host expands', () => {
  const entry = { notes: { command: 'notes', env: { NOTES_TOKEN: TOKEN } } };
  expect(secretsIn({ '.cursor/mcp.json': { mcpServers: entry } })[0].message).toContain('Write ${env:NOTES_TOKEN}.');
  expect(secretsIn({ 'claude_desktop_config.json': { mcpServers: entry } })[0].message).not.toContain('${');
  const toml = `[mcp_servers.notes]\ncommand = "notes"\nenv.NOTES_TOKEN = "${TOKEN}"`;
  expect(secretsIn({ '.codex/config.toml': toml })[0].message).toContain('list NOTES_TOKEN in "env_vars"');
});

test.each([
  '${T}',
  '<T>',
  '${env:T}',
  '{env:T}',
  '${input:T}',
  '{{T}}',
  '%T%',
  '${T',
  '${T:-x}',
  '${A:+T}',
  '$(echo T)',
])('a credential left inside the brackets of %s is found and never repeated', (form) => {
  for (const token of [TOKEN, `${'sk'}-ant-${BODY}`]) {
    const notes = { command: 'notes', args: [form.replace('T', token)] };
    for (const files of [
      claude(notes),
      { '.vscode/mcp.json': { servers: { notes } } },
      { 'mcpform.yaml': { version: 1, targets: ['cursor'], servers: { notes } } },
    ]) {
      const found = lintFiles(files);
      expect(found.map(({ code }) => code)).toContain('secret/literal');
      expect(found.map(({ message }) => message.toLowerCase()).join()).not.toContain(BODY.toLowerCase());
    }
  }
});

test('a name that only begins like a credential is none', () => {
  expect(secretsIn(claude({ command: 'notes', args: ['${input:sk-ant-key-for-the-production-team}'] }))).toEqual([]);
});

test('verify, repair and import take a credential in brackets for what it is', async () => {
  const box = sandbox(claude({ command: 'node', args: [`<${TOKEN}>`], env: { KEY: `\${${TOKEN}}` } }));
  for (const args of [['verify'], ['verify', '--json'], ['import', '.mcp.json'], ['repair', '--force']]) {
    const { stdout, stderr } = await box.run(args);
    expect(stdout + stderr).not.toContain(BODY);
  }
  expect(box.read('mcpform.yaml')).toContain('KEY: ${GITHUB_TOKEN}');
  expect(JSON.parse(box.read('.mcp.json')).mcpServers.notes).toEqual({
    command: 'node',
    args: ['${GITHUB_TOKEN}'],
    env: { KEY: '${GITHUB_TOKEN}' },
  });
});
