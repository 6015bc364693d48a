import { Argument, type Command } from 'commander';
import type { Shell } from '../completion/script.js';
import { examples } from '../help.js';
import { printLines } from '../output.js';

export function addCompletionCommand(program: Command): void {
  program
    .command('completion')
    .description('Print a script that completes commands, flags and host names')
    .addArgument(new Argument('<shell>', 'the shell to complete in').choices(['bash', 'zsh', 'fish'] satisfies Shell[]))
    .addHelpText(
      'after',
      examples(
        'eval "$(mcpform completion bash)"    # in ~/.bashrc',
        'eval "$(mcpform completion zsh)"     # in ~/.zshrc, after compinit',
        'mcpform completion fish | source     # in ~/.config/fish/config.fish',
      ),
    )
    .action(async (shell: Shell) => {
      const { completionScript } = await import('../completion/script.js');
      printLines(completionScript(program, shell).split('\n'));
    });
}
