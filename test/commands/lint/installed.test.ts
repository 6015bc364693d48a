import { expect, test } from 'vitest';
import { lint } from '../../../src/commands/lint.js';
import { MATRIX, targetsOf } from '../../../src/core/matrix/target.js';
import { sandbox } from '../../support/sandbox.js';

const servers = {
  plain: { command: 'npx', args: ['-y', '@example/notes'], env: { LEVEL: 'debug', PORT: 8080 } },
  same: { command: 'notes', env: { NOTES_TOKEN: '${NOTES_TOKEN}' }, timeout: '90s', ignore: ['delivery/no-timeout'] },
  renamed: { command: 'notes', args: ['--zone', '${ZONE:-eu}'], env: { API_KEY: '${NOTES_TOKEN}' } },
  paths: { command: 'node', args: ['${userHome}/notes.js', '~/data'] },
  text: { command: 'notes', args: ['$${NOT_ONE}', '{"a":1}', '50%'] },
  asked: { command: 'notes', env: { KEY: '${ASKED_KEY}' } },
  stored: { command: 'notes', env: { DB_PASSWORD: '${STORED_PASSWORD}', OTHER: '${FETCHED_TOKEN}' } },
  boxed: { command: 'docker', args: ['run', '-i', '--rm', '-e', 'KEY', 'notes'], env: { KEY: '${NOTES_TOKEN}' } },
  off: { command: 'notes', enabled: false },
  remote: {
    url: 'https://mcp.example.com/mcp',
    headers: { Authorization: 'Bearer ${NOTES_TOKEN}', 'X-Zone': '${ZONE}' },
  },
  whole: { url: '${NOTES_URL}' },
  signed: { url: 'https://mcp.example.com/mcp', auth: 'oauth' },
  older: { url: 'https://mcp.example.com/sse', transport: 'sse', ignore: ['entry/deprecated-sse'] },
};
const variables = {
  ASKED_KEY: { from: 'prompt' },
  STORED_PASSWORD: { from: 'store' },
  FETCHED_TOKEN: { from: 'command', run: ['op', 'read', 'op://team/notes/token'] },
};
const labels = MATRIX.flatMap(targetsOf).map(({ harness, scope }) => `${harness.id}:${scope.name}`);

test.each(
  [...labels.map((label) => [label]), ['claude-code', 'copilot', 'claude-code:user', 'claude-plugin']].map((each) => [
    each,
  ]),
)('what install writes for %j lints clean', async (targets) => {
  const hasRoot = !targets[0].startsWith('pilotdeck-plugin');
  const rooted = hasRoot ? { rooted: { command: 'node', args: ['${projectRoot}/notes.js'], cwd: 'tools' } } : {};
  const plugin = { name: 'notes', version: '1.0.0' };
  const box = sandbox({
    'mcpform.yaml': { version: 1, targets, plugin, servers: { ...servers, ...rooted }, variables },
  });
  await box.run(['install']);
  const { files, diagnostics } = lint({ cwd: box.project, env: box.env });
  expect(files.filter(({ kind }) => kind === 'host-config').length).toBeGreaterThan(0);
  expect(diagnostics.filter(({ file }) => file !== 'mcpform.yaml')).toEqual([]);
});
