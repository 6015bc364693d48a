import type { Command } from 'commander';
import { RUN_HELP, RUN_SUMMARY } from '../../launcher/usage.js';

/** Only for help and completions: the executable hands `run` to the launcher before this program is loaded. */
export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description(RUN_SUMMARY)
    .configureHelp({ formatHelp: () => RUN_HELP })
    .action((_, command: Command) => command.help({ error: true }));
}
