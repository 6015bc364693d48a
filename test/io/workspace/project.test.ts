import fs from 'node:fs';
import { expect, test } from 'vitest';
import { leavesProject, openProject, shownAs } from '../../../src/io/workspace/project.js';
import { sandbox } from '../../support/sandbox.js';

const OWN = '~/.config/mcpform/mcpform.yaml';
const open = (box, cwd = '.', more = {}) => openProject({ cwd: box.at(cwd), env: box.env, ...more });

test.each([
  ['.', '.'],
  ['docs/deep', '.'],
  ['web/src', 'web'],
])('from %s, the nearest manifest is in %s', (cwd, root) => {
  const box = sandbox({ 'mcpform.yaml': '', 'web/mcpform.yaml': '', 'web/src/a': '', 'docs/deep/a': '' });
  const manifestFile = box.at(`${root}/mcpform.yaml`);
  expect(open(box, cwd)).toMatchObject({ root: box.at(root), manifestFile, hasManifest: true, global: false });
});

test("with no manifest, the project is the current folder, and not the user's own", () => {
  const box = sandbox({ 'src/a': '', [OWN]: '' });
  expect(open(box, 'src')).toMatchObject({ root: box.at('src'), hasManifest: false, global: false });
});

test("--global means the user's manifest, under XDG_CONFIG_HOME if that is set", () => {
  const box = sandbox({ 'mcpform.yaml': '' });
  expect(open(box, '.', { global: true })).toMatchObject({ manifestFile: box.at(OWN), hasManifest: false });
  const env = { ...box.env, XDG_CONFIG_HOME: box.at('~/settings') };
  expect(open(box, '.', { global: true, env }).manifestFile).toBe(box.at('~/settings/mcpform/mcpform.yaml'));
});

test("the user's manifest is global from its own folder, also when that is linked from elsewhere", () => {
  expect(open(sandbox({ [OWN]: '' }), '~/.config/mcpform').global).toBe(true);
  const box = sandbox({ '~/dotfiles/mcpform/mcpform.yaml': '' });
  fs.symlinkSync(box.at('~/dotfiles'), box.at('~/.config'));
  expect(open(box, '~/dotfiles/mcpform')).toMatchObject({ global: true, manifestFile: box.at(OWN) });
});

test('a project that is entered through a link has its real path', () => {
  const box = sandbox({ 'mcpform.yaml': '' });
  fs.symlinkSync(box.project, box.at('~/link'));
  expect(open(box, '~/link')).toMatchObject({ root: box.project, cwd: box.project });
});

test('the repository is the one that holds the project, or else the project', () => {
  const box = sandbox({ 'web/mcpform.yaml': '' });
  expect(open(box, 'web').repository).toBe(box.at('web'));
  box.git('init');
  expect(open(box, 'web').repository).toBe(box.project);
});

test("a project's files are shown from the current folder, and others in full", () => {
  const box = sandbox({ 'mcpform.yaml': '', 'src/a': '' });
  const project = open(box, 'src');
  expect(shownAs(project, box.at('.mcp.json'))).toBe('../.mcp.json');
  expect(shownAs(project, `${box.project}-two/.mcp.json`)).toBe(`${box.project}-two/.mcp.json`);
});

test.each([
  ['shared/mcp.json', false],
  ['..dots/mcp.json', false],
  ['~/not-there-yet.json', true],
  ['.git/config', true],
])('a link to %s leaves the project: %s', (destination, leaves) => {
  const box = sandbox({ 'mcpform.yaml': '' });
  fs.symlinkSync(box.at(destination), box.at('.mcp.json'));
  expect(leavesProject(open(box), box.at('.mcp.json'))).toBe(leaves);
});
