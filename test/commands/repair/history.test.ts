import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';

const GITHUB = `gh${'p_'}a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8`;
const S = 'made-up-notes-7Qx2Lw9';
const config = (env) => ({ mcpServers: { notes: { command: 'x', env } } });

function repository() {
  const box = sandbox();
  box.git('init', '-b', 'main');
  const commit = (files) => {
    for (const [name, content] of Object.entries(files)) box.write(name, content);
    box.git('add', '-A');
    box.git('commit', '--allow-empty', '-m', 'change');
    return box.git('rev-parse', 'HEAD').trim();
  };
  return { ...box, commit };
}

test('lists each credential with its commits, also one that is gone, and prints no value', async () => {
  const box = repository();
  box.commit({ 'notes.txt': `TOKEN=${S}` });
  const first = box.commit({ '.mcp.json': config({ GH: GITHUB }) });
  box.git('update-ref', 'refs/remotes/origin/main', first);
  const last = box.commit({ 'README.md': 'unrelated' });
  box.commit({ '.mcp.json': config({ GH: '${GH}' }) });
  box.git('checkout', '-b', 'side');
  const side = box.commit({ 'a b/é/.cursor/mcp.json': `{"mcpServers": {"env": {"API_KEY": "${S}"` });
  box.git('checkout', 'main');

  const { status, json, output } = await box.report(['repair', '--history']);
  expect(status).toBe(1);
  expect(json.secrets).toMatchObject([
    {
      variable: 'GITHUB_TOKEN',
      provider: 'GitHub',
      file: '.mcp.json',
      first: { commit: first },
      last: { commit: last },
      pushed: true,
      inWorkTree: false,
    },
    {
      variable: 'API_KEY',
      provider: null,
      file: 'a b/é/.cursor/mcp.json',
      first: { commit: side },
      last: { commit: side },
      pushed: false,
    },
  ]);
  const text = (await box.run(['repair', '--history'])).output;
  expect(text).toContain(`first ${first.slice(0, 12)}`);
  expect(output + text).not.toMatch(/a1B2|7Qx2/);
  expect((await box.report(['repair', '--history', '.mcp.json'])).json.secrets).toHaveLength(1);
});

test('follows a credential through a merge, from a subfolder', async () => {
  const box = repository();
  box.commit({ 'sub/file': 'a' });
  box.git('checkout', '-b', 'side');
  const first = box.commit({ 'mcpform.yaml': `servers:\n  a:\n    env:\n      API_KEY: ${S}\n`, big: 'x' });
  box.git('checkout', 'main');
  box.commit({ '.mcp.json': { ...config({}), padding: 'x '.repeat(200_000) } });
  box.git('merge', '--no-edit', 'side');
  const merge = box.git('rev-parse', 'HEAD').trim();
  expect((await box.report(['repair', '--history'], { cwd: 'sub' })).json.secrets).toMatchObject([
    { file: 'mcpform.yaml', server: 'a', first: { commit: first }, last: { commit: merge }, inWorkTree: true },
  ]);
});

test("runs nothing that the repository's config names", async () => {
  const box = repository();
  box.commit({
    '.mcp.json': config({ API_KEY: S }),
    '.gitattributes': '* diff=own filter=own',
    'mark.sh': '#!/bin/sh\ntouch ran\n',
  });
  fs.chmodSync(box.at('mark.sh'), 0o755);
  for (const key of [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.own.textconv',
    'filter.own.smudge',
    'filter.own.clean',
  ]) {
    box.git('config', key, box.at('mark.sh'));
  }
  expect((await box.report(['repair', '--history'])).codes).toEqual(['secret/in-history']);
  expect(box.exists('ran')).toBe(false);
});

test('an empty repository is clean, a shallow clone is noted, and no repository is an error', async () => {
  const box = repository();
  expect(await box.report(['repair', '--history'])).toMatchObject({ status: 0, codes: [] });
  box.commit({ '.mcp.json': config({ API_KEY: S }) });
  box.commit({ '.mcp.json': config({}) });
  box.git('clone', '--depth', '1', `file://${box.project}`, box.at('~/clone'));
  expect(await box.report(['repair', '--history'], { cwd: '~/clone' })).toMatchObject({
    status: 0,
    codes: ['history/shallow'],
  });
  expect(await sandbox().report(['repair', '--history'])).toMatchObject({ status: 2, codes: ['history/unavailable'] });
});
