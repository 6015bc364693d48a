import { InvalidArgumentError } from 'commander';
import type { SearchMatch } from '../../../commands/search.js';
import type { CliCommand, JsonFlag } from '../command.js';
import { type Line, printDiagnostics, printReport } from '../output.js';

export function addSearchCommand(program: CliCommand): void {
  program
    .command('search')
    .description('Find servers in the MCP Registry, or the one at MCP_REGISTRY_URL')
    .argument('<term>', "a part of the server's name")
    .option('--limit <count>', 'show at most this many', parseCount, 50)
    .jsonOption()
    .examples('mcpform search postgres')
    .action(async (term: string, flags: JsonFlag & { limit: number }) => {
      const { search } = await import('../../../commands/search.js');
      const report = await search(term, flags.limit);
      const closing =
        report.servers.length > 0 ? ['', 'Add one with: mcpform add NAME --registry ID'] : ['No server matches.'];
      printReport(report, flags, () => [...report.servers.flatMap(matchLines), ...closing]);
      if (!flags.json) printDiagnostics(report.diagnostics, process.stderr);
    });
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 up');
  return Number(text);
}

function matchLines({ name, version, status, description, via }: SearchMatch): Line[] {
  const ways = via.join(', ') || 'cannot be added';
  const heading: Line = [
    ['bold', name],
    ` ${version} `,
    ['dim', `(${ways})`],
    ['yellow', status === 'active' ? '' : ` ${status}`],
  ];
  return description ? [heading, `  ${description}`] : [heading];
}
