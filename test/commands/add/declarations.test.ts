import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { sandbox } from '../../support/sandbox.js';

const snippet = JSON.stringify({
  inputs: [{ id: 'pin', type: 'promptString', description: 'Your PIN' }],
  servers: { notes: { command: 'x', args: ['${input:pin}', '${env:REGION}'], env: { AUTH: `k8Zq${'2LmP0vXw7Rt5'}` } } },
});

test.each([
  '{\n  "version": 1,\n  "variables": { "REGION": { "description": "Mine" } },\n  "servers": {}\n}\n',
  '{"version": 1, "servers": {}}',
  'version: 1\nservers: ~\nvariables: { REGION: { description: Mine } }\n',
  'version: 1\nvariables:\n  REGION:\n    description: Mine\n',
])('remove deletes the declarations that add wrote, and no others: %j', async (text) => {
  const box = sandbox({ 'mcpform.yaml': text });
  expect((await box.run(['add', 'notes', '--from', '-', '--no-install'], { input: snippet })).status).toBe(0);
  const added = (text.startsWith('{') ? JSON.parse : parse)(box.read('mcpform.yaml'));
  expect(added.variables).toMatchObject({ pin: { from: 'prompt' } });
  expect((await box.run(['remove', 'notes', '--no-install'])).status).toBe(0);
  expect(box.read('mcpform.yaml')).toBe(text);
});

test('a command line in quotes is split, and its credential found', async () => {
  const box = sandbox();
  const { codes } = await box.report(['add', 'notes', '--', `npx -y notes --token k8Zq${'2LmP0vXw7Rt5'}`]);
  expect(codes).toContain('import/command-line');
  expect(box.json('.mcp.json').mcpServers.notes).toEqual({
    command: 'npx',
    args: ['-y', 'notes', '--token', '${NOTES_TOKEN}'],
  });
});
