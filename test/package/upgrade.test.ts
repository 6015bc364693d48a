// The files in test/fixtures/installed/0.1.0 are what that release installed from the manifest among them. Never write
// them again: after an upgrade, a project's `install --check` must still pass.

import { expect, test } from 'vitest';
import { sandboxFrom } from '../support/fixtures.js';

const PLACES = {
  'manifest.yaml': 'mcpform.yaml',
  'lock.json': 'mcpform.lock',
  'antigravity.json': '.agents/mcp_config.json',
  'claude-code.json': '.mcp.json',
  'codex.toml': '.codex/config.toml',
  'cursor.json': '.cursor/mcp.json',
  'gemini.json': '.gemini/settings.json',
  'opencode-project.json': 'opencode.json',
  'vscode.json': '.vscode/mcp.json',
  'claude-code-user.json': '~/.claude.json',
  'codex-user.toml': '~/.codex/config.toml',
  'state.json': '~/.local/state/mcpform/state.json',
};
const installed = () => sandboxFrom('installed/0.1.0', PLACES);

test('install finds every entry up to date, and writes nothing', async () => {
  const box = installed();
  const before = box.snapshot();
  expect(await box.report(['install', '--check'])).toMatchObject({
    status: 0,
    codes: expect.not.arrayContaining(['drift/lock']),
  });
  const { status, json } = await box.report(['install']);
  const actions = json.files.flatMap(({ servers }) => servers.map(({ action }) => action));
  expect(actions.filter((action) => action !== 'omitted')).toEqual(Array(50).fill('unchanged'));
  expect(status).toBe(0);
  expect(box.snapshot()).toEqual(before);
});

test('verify reports drift only once the manifest changes', async () => {
  const box = installed();
  const drift = async () => (await box.report(['verify'])).codes.filter((code) => /^(?:drift|ownership)\//.test(code));
  expect(await drift()).toEqual([]);
  box.write('mcpform.yaml', box.read('mcpform.yaml').replace('plain.js', 'other.js'));
  expect(await drift()).toContain('drift/outdated');
});
