import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';

test.each([
  [['docker', 'run', '-i', '--env=A_TOKEN', 'img'], ['A_TOKEN']],
  [['nerdctl', 'run', '-i', '-e', 'A_TOKEN', 'img'], ['A_TOKEN']],
  [['docker', 'run', '-i', 'img', '-e', 'production'], undefined],
  [['sh', '-c', 'docker run -i -e A_TOKEN img'], ['A_TOKEN']],
  [['sh', '-c', 'server --key "$A_TOKEN"'], ['A_TOKEN']],
])('for Codex, %j passes on %j, and lint agrees', async ([command, ...args], names) => {
  const box = sandbox({ 'mcpform.yaml': { version: 1, targets: ['codex'], servers: { a: { command, args } } } });
  await box.run(['install']);
  const text = box.read('.codex/config.toml');
  expect(parse(text).mcp_servers.a.env_vars).toEqual(names);
  expect((await box.report(['lint'])).codes).not.toContain('wrapper/not-forwarded');

  const byHand = sandbox({ '.codex/config.toml': text.replace(/^env_vars.*/m, '') });
  expect((await byHand.report(['lint'])).codes.includes('wrapper/not-forwarded')).toBe(names !== undefined);
});
