import type { Command } from 'commander';
import { examples } from '../help.js';
import { exitStatus, printDiagnostics, printJson, printLines } from '../output.js';
import { progress } from '../progress.js';

interface Flags {
  readonly hostProgram?: string;
  readonly json?: boolean;
}

export function addMeasureCommand(matrix: Command): void {
  matrix
    .command('measure')
    .description('Run an installed host in a scratch home, and show where it differs from the matrix')
    .argument('<host>', 'the host to run')
    .option('--host-program <path>', "the host's program, if it is not the one on PATH")
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      examples('mcpform matrix measure codex', 'mcpform matrix measure claude --host-program ./claude'),
    )
    .action(async (host: string, _flags: Flags, command: Command) => {
      const { hostProgram, json } = command.optsWithGlobals<Flags>();
      const { measureHost } = await import('../../../commands/measure.js');
      const report = await measureHost({ host, hostProgram, onProgress: progress('Host runs') });
      process.exitCode = exitStatus(report.diagnostics);
      if (json) return printJson(report);
      const { installedVersion, pinnedVersion, observations, differences } = report;
      printDiagnostics(report.diagnostics);
      const pinned = installedVersion === pinnedVersion ? '' : `, which describes ${pinnedVersion}`;
      const verdict = `${differences.length} of ${observations} observations differ from the matrix${pinned}.`;
      printLines([`${report.host} ${installedVersion}: ${verdict}`]);
    });
}
