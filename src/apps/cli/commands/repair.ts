import { type Command, Option } from 'commander';
import type { RepairOptions } from '../../../commands/repair.js';
import { examples } from '../help.js';
import { exitStatus, printJson } from '../output.js';

interface Flags extends Omit<RepairOptions, 'files'> {
  readonly history?: boolean;
  readonly json?: boolean;
}

export function addRepairCommand(program: Command): void {
  program
    .command('repair')
    .description('Replace credentials that are written in config files with references')
    .argument('[files...]', "host configs or a manifest (default: the manifest and the project's host configs)")
    .option('--host <host>', "the host that reads the files; with no file, repair that host's")
    .option('-g, --global', "with no file, repair the user's own manifest and host configs")
    .option('--dry-run', 'show a redacted diff and write nothing')
    .option('--save', 'put values that the environment cannot supply in the secret store')
    .addOption(
      new Option('--store <store>', 'where --save keeps them (default: keychain)')
        .choices(['keychain', 'file'])
        .implies({ save: true }),
    )
    .option('--force', 'replace a value even if this is its only copy')
    .addOption(
      new Option('--history', 'list the credentials in git history instead, and change nothing').conflicts([
        'save',
        'store',
        'force',
        'global',
      ]),
    )
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      examples('mcpform repair --dry-run', 'mcpform repair .mcp.json --save', 'mcpform repair --history'),
    )
    .action(async (files: string[], flags: Flags) => {
      const view = await import('../repair-view.js');
      if (flags.history) {
        const { repairHistory } = await import('../../../commands/repair-history.js');
        const report = await repairHistory({ files, host: flags.host, onProgress: view.showProgress });
        process.exitCode = exitStatus(report.diagnostics);
        return flags.json ? printJson(report) : view.printHistory(report);
      }
      const { repair } = await import('../../../commands/repair.js');
      const report = await repair({ ...flags, files });
      process.exitCode = exitStatus(report.diagnostics);
      return flags.json ? printJson(report) : view.printRepair(report, flags.dryRun);
    });
}
