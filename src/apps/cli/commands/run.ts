import { RUN_HELP, RUN_SUMMARY } from '../../launcher/usage.js';
import type { CliCommand } from '../command.js';

/** Only for help and completions: the executable hands `run` to the launcher before this program is loaded. */
export function addRunCommand(program: CliCommand): void {
  program
    .command('run')
    .description(RUN_SUMMARY)
    .configureHelp({ formatHelp: () => RUN_HELP })
    .action((_, command: CliCommand) => command.help({ error: true }));
}
