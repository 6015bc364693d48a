// `gemini mcp add` writes the other servers back with their references replaced by values.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { MATRIX } from '../../src/core/matrix/target.js';
import { sandbox } from '../support/sandbox.js';

const FILE = '.gemini/settings.json';
const env = { NOTES_TOKEN: 'made-up-notes-7Qx2Lw9', TRACKER_TOKEN: 'made-up-tracker-4Rk8Zp1' };
const servers = {
  notes: { command: 'notes-server', args: ['${NOTES_TOKEN}'], env: { API_KEY: '${NOTES_TOKEN}' } },
  tracker: { url: 'http://127.0.0.1:9/mcp', headers: { Authorization: 'Bearer ${TRACKER_TOKEN}' } },
};

async function damagedProject() {
  const box = sandbox({ 'mcpform.yaml': { version: 1, targets: ['gemini'], servers } });
  box.write('~/.gemini/trustedFolders.json', { [box.project]: 'TRUST_FOLDER' });
  expect((await box.run(['install'], { env })).status).toBe(0);
  const clean = box.json(FILE).mcpServers;
  const { program } = MATRIX.find(({ id }) => id === 'gemini').driver.package;
  const gemini = path.join(process.env.MCPFORM_HOSTS_DIR, 'cli/node_modules', program);
  spawnSync(process.execPath, [gemini, 'mcp', 'add', 'added', 'added-server'], {
    cwd: box.project,
    env: { ...box.env, ...env },
  });
  for (const value of Object.values(env)) expect(box.read(FILE)).toContain(value);
  return { box, wanted: { ...clean, added: box.json(FILE).mcpServers.added } };
}

test.each([
  ['repair, with no manifest', 'repair', false],
  ['repair, with a manifest', 'repair', true],
  ['install', 'install', true],
])(
  'a file that gemini has filled with secrets is put right by %s',
  async (_, command, withManifest) => {
    const { box, wanted } = await damagedProject();
    if (!withManifest) for (const file of ['mcpform.yaml', 'mcpform.lock']) fs.rmSync(box.at(file));
    const { status, output } = await box.run([command], { env });
    expect(status).toBe(0);
    expect(box.json(FILE).mcpServers).toEqual(wanted);
    expect(output).toMatch(/NOTES_TOKEN.*rotate/);
    expect(output).toMatch(/TRACKER_TOKEN.*rotate/);
    expect(output).not.toMatch(/7Qx2|4Rk8/);
    if (withManifest) expect((await box.run(['install', '--check'])).status).toBe(0);
  },
  120_000,
);
