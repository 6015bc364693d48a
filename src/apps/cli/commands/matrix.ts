import type { Command } from 'commander';
import { examples } from '../help.js';
import { printJson, printLines } from '../output.js';

/** Returns the command, for its subcommands. */
export function addMatrixCommand(program: Command): Command {
  return program
    .command('matrix')
    .description('Show what each host does with placeholders, and the evidence for it')
    .argument('[host]', 'show everything that is known about this host')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', examples('mcpform matrix', 'mcpform matrix codex'))
    .action(async (host: string | undefined, options: { json?: boolean }) => {
      const report = (await import('../../../commands/matrix.js')).showMatrix(host);
      if (options.json) return printJson(report);
      const { gridLines, hostLines } = await import('../matrix-view.js');
      const width = Math.min(process.stdout.columns || 120, 120);
      printLines(host === undefined ? gridLines(report.hosts) : report.hosts.flatMap((each) => hostLines(each, width)));
    });
}
