import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { docBlocks } from '../support/doc-blocks.js';
import { sandbox } from '../support/sandbox.js';

const TOKEN = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
const config = (value) => ({ mcpServers: { notes: { command: 'notes-mcp', env: { API_KEY: value } } } });

describe('the pre-commit hook', () => {
  function repository(files) {
    const box = sandbox(files);
    box.git('init');
    box.write('.git/hooks/pre-commit', docBlocks('ci.md', 'sh').at(-1));
    fs.chmodSync(box.at('.git/hooks/pre-commit'), 0o755);
    box.git('add', '.');
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test'];
    const options = { cwd: box.project, env: box.env, encoding: 'utf8' };
    return { box, commit: () => spawnSync('git', [...identity, 'commit', '-qm', 'Change'], options) };
  }

  test('stops a staged credential that the working tree no longer has, and keeps no copy', () => {
    const { box, commit } = repository({ '-my app/.mcp.json': config(TOKEN), 'package.json': {} });
    box.write('-my app/.mcp.json', config('${API_KEY}'));
    const { status, stderr } = commit();
    expect(status).toBe(1);
    expect(stderr).toMatch(/^-my app\/\.mcp\.json:\d+:\d+: error: .*\[secret\/literal\]/);
    expect(stderr).not.toContain(TOKEN);
    expect(fs.readdirSync(box.env.TMPDIR)).toEqual([]);
  });

  test('passes, in silence, clean content, a deletion and unrelated files', () => {
    const { box, commit } = repository({ '.mcp.json': config('${API_KEY}'), 'other.yaml': '{{ broken' });
    box.write('.mcp.json', config(TOKEN));
    expect(commit()).toMatchObject({ status: 0, stdout: '', stderr: '' });
    box.git('rm', '-f', '.mcp.json');
    expect(commit()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });
});

test("the workflow's commands pass a clean project, and report a faulty one", async () => {
  const [workflow, scanning] = docBlocks('ci.md', 'yaml').map((block) => parse(block));
  const steps = [...workflow.jobs.check.steps, ...scanning];
  const commands = steps.map(({ run }) => run).filter((run) => run?.startsWith('mcpform'));
  const servers = config('${API_KEY}').mcpServers;
  const box = sandbox({ 'mcpform.yaml': { version: 1, targets: ['claude-code'], servers } });
  const runAll = () =>
    commands.map((line) => spawnSync('bash', ['-ec', line], { cwd: box.project, env: box.env, encoding: 'utf8' }));
  await box.run(['install']);
  expect(runAll().map(({ status }) => status)).toEqual([0, 0, 0]);

  box.write('.mcp.json', config('${env:API_KEY}'));
  const results = runAll();
  expect(results.map(({ status }) => status)).toEqual([1, 1, 0]);
  expect(results[0].stdout).toContain('::error file=.mcp.json,');
  expect(box.json('mcpform.sarif').runs[0].results).toHaveLength(1);
});
