import { expect, test } from 'vitest';
import { createProgram } from '../../../src/apps/cli/program.js';
import { sandbox } from '../../support/sandbox.js';

const paths = (command, above = []) => [
  above,
  ...command.commands.flatMap((each) => paths(each, [...above, each.name()])),
];

test.each(paths(createProgram()).map((words) => [words.join(' ')]))(
  'mcpform %s --help has an example',
  async (command) => {
    const { status, stdout } = await sandbox().run([...command.split(' ').filter(Boolean), '--help']);
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`Examples?:\\n[^]*mcpform ${command}`));
  },
);

test('a mistyped option is a usage error that does not repeat its value', async () => {
  const { status, output, codes } = await sandbox().report(['install', '--token=made-up-value']);
  expect([status, codes]).toEqual([2, ['usage/invalid']]);
  expect(output).not.toContain('made-up');
});
