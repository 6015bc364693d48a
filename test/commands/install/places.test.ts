// Where install writes when the manifest is not at the top of a plain project.

import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lastingPath } from '../../../src/io/workspace/personal.js';
import { actions, manifest, NOTES } from '../../support/manifests.js';
import { sandbox } from '../../support/sandbox.js';

describe("Claude Code's local scope", () => {
  const local = (servers) => manifest(['claude-code:local'], servers);
  const byProject = (box) =>
    Object.fromEntries(
      Object.entries(box.json('~/.claude.json').projects).map(([key, each]) => [key, Object.keys(each.mcpServers)]),
    );

  test('a subfolder and a linked work tree write under the main work tree, and share an entry', async () => {
    const box = sandbox({ 'sub/mcpform.yaml': local({ a: { command: 'x' } }) });
    box.git('init', '-q');
    box.git('add', '.');
    box.git('commit', '-qm', 'start');
    box.git('worktree', 'add', '-q', '../linked');
    await box.run(['install'], { cwd: 'sub' });
    expect(actions(await box.report(['install'], { cwd: '../linked/sub' }))).toEqual({ a: 'unchanged' });
    expect((await box.report(['uninstall'], { cwd: 'sub' })).codes).toEqual(['ownership/shared']);
    expect(byProject(box)).toEqual({ [box.project]: ['a'] });
    expect(actions(await box.report(['uninstall'], { cwd: '../linked/sub' }))).toEqual({ a: 'remove' });
  });

  test('entries move when a repository is made around the project', async () => {
    const box = sandbox({ 'sub/mcpform.yaml': local({ a: { command: 'x' } }) });
    await box.run(['install'], { cwd: 'sub' });
    expect(byProject(box)).toEqual({ [box.at('sub')]: ['a'] });
    box.git('init', '-q');
    expect((await box.run(['install'], { cwd: 'sub' })).status).toBe(0);
    expect(byProject(box)).toEqual({ [box.project]: ['a'] });
  });
});

test("the user's manifest is the global one also when it is found from its own folder", async () => {
  const box = sandbox({ '~/.config/mcpform/mcpform.yaml': manifest(['claude-code'], { a: { command: 'x' } }) });
  await box.run(['install', '--global']);
  const before = box.snapshot();
  expect(actions(await box.report(['install'], { cwd: '~/.config/mcpform' }))).toEqual({ a: 'unchanged' });
  expect(box.snapshot()).toEqual(before);
});

test('uninstalling one of two readers of a file installs nothing for the other', async () => {
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code', 'copilot'], { a: { command: 'x' } }) });
  expect([(await box.run(['uninstall', '--target', 'copilot'])).status, box.exists('.mcp.json')]).toEqual([0, false]);
});

test('a file that a link shares gets no reference that only one of its hosts reads', async () => {
  const stored = { command: 'x', env: { K: '${KEPT}' } };
  const variables = { KEPT: { from: 'store' } };
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code', 'cursor'], { notes: NOTES, stored }, { variables }) });
  fs.mkdirSync(box.at('.cursor'));
  fs.symlinkSync('../.mcp.json', box.at('.cursor/mcp.json'));
  expect(actions(await box.report(['install']))).toEqual({ notes: 'refused', stored: 'create' });
});

test('installing to a second profile of a host keeps the first one current', async () => {
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code:user'], { a: { command: 'x' }, b: { command: 'x' } }) });
  const names = () => ['~/.claude.json', '~/work/.claude.json'].map((file) => Object.keys(box.json(file).mcpServers));
  await box.run(['install']);
  await box.run(['install'], { env: { CLAUDE_CONFIG_DIR: box.at('~/work') } });
  expect(names().flat()).toEqual(['a', 'b', 'a', 'b']);
  box.write('mcpform.yaml', manifest(['claude-code:user'], { a: { command: 'x' } }));
  await box.run(['install']);
  expect(names()).toEqual([['a'], ['a']]);
  await box.run(['uninstall']);
  expect(box.exists('~/work/.claude.json')).toBe(false);
});

test("entries call Homebrew's Node by the path that outlives an upgrade", () => {
  const box = sandbox({ 'opt/node@22/bin/node': '' });
  expect(lastingPath(box.at('Cellar/node@22/22.1.0/bin/node'))).toBe(box.at('opt/node@22/bin/node'));
  expect(lastingPath(box.at('Cellar/node/23.0.0/bin/node'))).toBe(box.at('Cellar/node/23.0.0/bin/node'));
});

test("verify finds a subfolder's local servers under the repository", async () => {
  const box = sandbox({ 'sub/mcpform.yaml': manifest(['claude-code:local'], { a: { command: 'node' } }) });
  box.git('init', '-q');
  await box.run(['install'], { cwd: 'sub' });
  expect((await box.report(['verify'], { cwd: 'sub' })).json.servers).toMatchObject([{ name: 'a', scope: 'local' }]);
});
