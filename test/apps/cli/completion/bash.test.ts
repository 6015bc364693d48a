import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { COMPLETIONS } from '../../../support/completion.js';
import { sandbox } from '../../../support/sandbox.js';

test.each(COMPLETIONS)('bash completes "%s"', (line, offered, absent) => {
  const box = sandbox({ 'some.json': '' });
  const script = `eval "$(mcpform completion bash)"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _mcpform; printf '%s\\n' "\${COMPREPLY[@]}"`;
  const words = line.replace(/[=:]/g, ' $& ').split(' ');
  const { stdout, stderr } = spawnSync('bash', ['--norc', '-c', script, 'bash', ...words], {
    cwd: box.project,
    env: box.env,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  // bash replaces only what follows a colon.
  expect(stdout.split('\n')).toContain(line.includes(':') ? offered.split(':')[1] : offered);
  expect(stdout.split('\n')).not.toContain(absent);
});

test('an unknown shell is a usage error', async () => {
  expect(await sandbox().run(['completion', 'csh'])).toMatchObject({ status: 2, stdout: '' });
});
