import type { Command } from 'commander';
import type { InstallReport, ServerReport } from '../../../commands/api/install-report.js';
import { collect, examples } from '../help.js';
import { adviceLines, paragraphs } from '../install-view.js';
import { exitStatus, type Line, type Piece, printJson, printLines, type Style } from '../output.js';

const STATES: Record<ServerReport['action'], readonly [Style, string]> = {
  unchanged: ['green', 'installed'],
  create: ['yellow', 'not installed'],
  update: ['yellow', 'outdated'],
  repair: ['red', 'holds a secret'],
  remove: ['yellow', 'to remove'],
  release: ['dim', 'not managed'],
  conflict: ['red', 'conflict'],
  refused: ['red', 'refused'],
  omitted: ['dim', 'disabled'],
};

export function addStatusCommand(program: Command): void {
  program
    .command('status')
    .description('Show each server in each target: how it is delivered, and whether it is up to date')
    .option('-t, --target <target>', "HOST or HOST:SCOPE, in place of the manifest's targets (repeatable)", collect)
    .option('-g, --global', 'use your own manifest, and the user scope')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', examples('mcpform status', 'mcpform status --global --json'))
    .action(async ({ target, global, json }: { target?: string[]; global?: boolean; json?: boolean }) => {
      const { status } = await import('../../../commands/install.js');
      const report = await status({ targets: target, global });
      if (json) printJson(report);
      else printLines(paragraphs([table(report), ...adviceLines(report, true)]));
      process.exitCode = exitStatus(report.diagnostics);
    });
}

/** Servers down, targets across. */
function table({ files }: InstallReport): Line[] {
  type Cell = readonly [Style, string];
  const rows = new Map<string, Cell[]>();
  for (const [column, { servers }] of files.entries()) {
    for (const { name, action, delivery } of servers) {
      const row = rows.get(name) ?? [['bold', name], ...files.map((): Cell => ['dim', '-'])];
      const [style, state] = STATES[action];
      row[column + 1] = [style, delivery ? `${state}, ${delivery}` : state];
      rows.set(name, row);
    }
  }
  if (rows.size === 0) return ['No servers are declared.'];
  const header: Cell[] = [['dim', 'server'], ...files.map(({ targets }): Cell => ['bold', targets.join(', ')])];
  const all = [header, ...rows.values()];
  const widths = header.map((_, column) =>
    all.reduce((widest, row) => Math.max(widest, row[column]?.[1].length ?? 0), 0),
  );
  const pad = ([style, text]: Cell, column: number): Piece => [
    style,
    column === files.length ? text : text.padEnd((widths[column] ?? 0) + 3),
  ];
  return all.map((row) => row.map(pad));
}
