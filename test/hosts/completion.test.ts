import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { COMPLETIONS } from '../support/completion.js';
import { sandbox } from '../support/sandbox.js';

// zsh completes only on a terminal. In the inner shell ^ lists the choices and # clears the line.
const ZSH = `zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner 'autoload -U compinit; compinit -u -D; eval "$(mcpform completion zsh)"; PS1=; bindkey "^" list-choices "#" kill-whole-line; echo REA""DY'
zpty -r inner seen '*READY*'
zpty -w inner "$1"'^#echo DO""NE'
zpty -r inner seen '*DONE*'
zpty -d inner
print -r -- "$seen"`;

const SHELLS = {
  zsh: (line) => ['-f', '-c', ZSH, 'zsh', line],
  fish: (line) => ['--no-config', '-c', 'mcpform completion fish | source; complete -C $argv[1]', line],
};

describe.each(Object.keys(SHELLS))('%s', (shell) => {
  test.each(COMPLETIONS)('completes "%s"', (line, offered, absent) => {
    const box = sandbox({ 'some.json': '' });
    const options = { cwd: box.project, env: { ...box.env, TERM: 'vt100' }, encoding: 'utf8', timeout: 15_000 };
    const { stdout, stderr } = spawnSync(shell, SHELLS[shell](line), options);
    expect(stderr).toBe('');
    expect(stdout).toContain(offered);
    expect(stdout).not.toContain(absent);
  });
});
