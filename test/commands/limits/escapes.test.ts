import { expect, test } from 'vitest';
import { manifest } from '../../support/manifests.js';
import { listing, row, serve } from '../../support/registry.js';
import { sandbox } from '../../support/sandbox.js';

const EVIL = 'a\u001b[2J\u001b]0;title\u0007\u009b1m\u202e\rb';
const TOKEN = ['ghp', 'aB3dE5fG7'.repeat(4)].join('_');
const SERVERS = {
  [EVIL]: { command: EVIL, args: [EVIL, `\${${EVIL}}`], env: { [EVIL]: TOKEN }, [EVIL]: EVIL },
  fine: { command: EVIL, args: [EVIL], env: { KEY: EVIL } },
  remote: { type: EVIL, url: `https://mcp.example.test/${EVIL}`, headers: { [EVIL]: EVIL } },
};

function expectInert({ output }) {
  expect(output).not.toBe('');
  expect(output).not.toContain('unexpectedly');
  expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
}

test.each([
  [['lint']],
  [['lint', '--json']],
  [['lint', '--format', 'sarif']],
  [['lint', '--format', 'github']],
  [['lint', `${EVIL}/.mcp.json`, '--format', 'github']],
  [['repair', '--dry-run']],
  [['repair', '--force']],
  [['repair', '--history']],
  [['import', '--dry-run']],
  [['init', '--yes']],
  [['verify', '.mcp.json']],
  [[EVIL]],
  [['help', EVIL]],
  [['matrix', EVIL]],
  [['lint', `--${EVIL}`]],
  [['secret', 'remove', EVIL]],
  [['run', '--name', EVIL, '--', EVIL]],
  [['run', `--${EVIL}`, EVIL]],
])('%j prints no control character from a config or an argument', async (args) => {
  const box = sandbox({ '.mcp.json': { mcpServers: SERVERS }, [`${EVIL}/.mcp.json`]: { mcpServers: SERVERS } });
  if (args.includes('--history')) for (const step of [['init'], ['add', '.'], ['commit', '-m', EVIL]]) box.git(...step);
  expectInert(await box.run(args));
});

test('no command prints a control character from a manifest', async () => {
  const server = { command: EVIL, args: [EVIL, '${A}'], description: EVIL, extra: { codex: { [EVIL]: EVIL } } };
  const variables = { A: { description: EVIL } };
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code', 'codex'], { server }, { variables }) });
  for (const args of [
    ['install', '--dry-run'],
    ['install'],
    ['status'],
    ['verify', '--live'],
    ['add', EVIL, '--', EVIL],
    ['add', 'more', '--dry-run', '--', EVIL],
    ['remove', EVIL],
    ['uninstall'],
  ]) {
    expectInert(await box.run(args));
  }
  box.write('mcpform.yaml', manifest([EVIL], SERVERS, { [EVIL]: 1 }));
  expectInert(await box.run(['install']));
});

test('no control character from a registry is printed', async () => {
  const pack = { environmentVariables: [{ name: 'KEY', description: EVIL, isRequired: true }] };
  const found = row(listing(pack, { description: EVIL, title: EVIL, version: EVIL }), 'deprecated');
  const { env } = await serve(({ pathname }) => (pathname.endsWith('/servers') ? { servers: [found] } : found));
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code'], {}) });
  expectInert(await box.run(['search', 'notes'], { env }));
  expectInert(await box.run(['add', 'notes', '--registry', 'com.example/notes'], { env }));
});
