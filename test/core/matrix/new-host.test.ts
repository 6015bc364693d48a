import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../../support/sandbox.js';

const MANIFEST = {
  version: 1,
  targets: ['acme'],
  servers: {
    notes: { command: 'notes-mcp', env: { KEY: '${NOTES_TOKEN}' } },
    tracker: { url: 'https://mcp.example.com/mcp', headers: { Authorization: 'Bearer ${TRACKER_TOKEN}' } },
    search: { command: 'search-mcp', args: ['${REGION}'] },
  },
};

test("the guide's example, added as one file, makes a working host", { timeout: 300_000 }, async () => {
  const box = sandbox({ 'mcpform.yaml': MANIFEST });
  const copy = path.join(box.base, 'source');
  for (const name of ['src', 'harness-matrix', 'package.json', 'tsconfig.json']) {
    fs.cpSync(path.join(REPOSITORY, name), path.join(copy, name), { recursive: true });
  }
  fs.symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(copy, 'node_modules'));
  const guide = fs.readFileSync(path.join(REPOSITORY, 'docs/adding-a-harness.md'), 'utf8');
  fs.writeFileSync(path.join(copy, 'harness-matrix/acme.yaml'), /```yaml\n([^`]+)```/.exec(guide)[1]);

  const env = { ...box.env, PATH: process.env.PATH, npm_config_update_notifier: 'false' };
  const build = spawnSync('npm', ['run', 'build'], { cwd: copy, env, encoding: 'utf8' });
  expect(build.status, build.stdout + build.stderr).toBe(0);
  const run = (...args) =>
    spawnSync(process.execPath, [path.join(copy, 'dist/mcpform.cjs'), ...args], {
      cwd: box.project,
      env: box.env,
      encoding: 'utf8',
    });

  expect((await box.run(['install'])).output).toContain('Unknown host "acme"');
  const install = run('install');
  expect(install.status, install.stdout + install.stderr).toBe(0);
  expect(box.json('.acme/tools.json')).toEqual({
    tools: {
      notes: { command: 'notes-mcp', environment: { KEY: '${env:NOTES_TOKEN}' } },
      tracker: {
        kind: 'web',
        endpoint: 'https://mcp.example.com/mcp',
        headers: { Authorization: 'Bearer ${env:TRACKER_TOKEN}' },
      },
      search: { command: 'mcpform', args: ['run', '--', 'search-mcp', '{{REGION}}'] },
    },
  });
  expect(run('install', '--check').status).toBe(0);
  expect(run('matrix', 'acme').stdout).toContain('Acme Editor');
});
