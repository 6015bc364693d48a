// An install's report, as a person reads it.
import type { InstallReport, ServerReport, TargetReport } from '../../commands/api/install-report.js';
import { diagnosticLine, exitStatus, type Line, printJson, printLines, type Style } from './output.js';

/** The mark, its colour, and the word for what was done and for what would be. */
const ACTIONS: Record<ServerReport['action'], readonly [mark: string, style: Style, done: string, planned: string]> = {
  create: ['+', 'green', 'added', 'add'],
  update: ['~', 'yellow', 'updated', 'update'],
  repair: ['~', 'yellow', 'repaired', 'repair'],
  remove: ['-', 'red', 'removed', 'remove'],
  unchanged: ['=', 'dim', 'unchanged', 'unchanged'],
  release: ['·', 'dim', 'left', 'leave'],
  conflict: ['!', 'red', 'conflict', 'conflict'],
  refused: ['!', 'red', 'refused', 'refused'],
  omitted: ['·', 'dim', 'disabled', 'disabled'],
};

/** Prints the report and sets the exit status. */
export function showInstall(
  report: InstallReport,
  options: { readonly json?: boolean; readonly planned?: boolean },
): void {
  if (options.json) printJson(report);
  else printLines(installLines(report, options.planned ?? false));
  process.exitCode = exitStatus(report.diagnostics);
}

export function installLines(report: InstallReport, planned: boolean): Line[] {
  const blocks = report.files.filter(({ servers }) => servers.length > 0).map((file) => fileLines(file, planned));
  const closing = report.changed
    ? planned && 'Nothing was written.'
    : exitStatus(report.diagnostics) === 0 && 'Nothing to change.';
  return paragraphs([...blocks, ...adviceLines(report, planned), closing ? [closing] : []]);
}

/** The problems, and then what is left to do. */
export function adviceLines({ diagnostics, steps }: InstallReport, planned: boolean): Line[][] {
  const missing = diagnostics.filter(({ code }) => code === 'variable/missing');
  const problems = diagnostics.filter(({ code }) => code !== 'variable/missing');
  const todo = [...missing.map(({ message }) => message), ...(planned ? [] : steps)];
  const heading: Line[] = todo.length > 0 ? [[['bold', 'Left to do']]] : [];
  return [problems.map(diagnosticLine), [...heading, ...todo.map((step) => `  - ${step}`)]];
}

export function paragraphs(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

function fileLines({ file, targets, servers, diff = [] }: TargetReport, planned: boolean): Line[] {
  const width = servers.reduce((widest, { name }) => Math.max(widest, Math.min(name.length, 32)), 0);
  const rows = servers.map(({ name, action, delivery, reason }): Line => {
    const [mark, style, done, toDo] = ACTIONS[action];
    const word = planned ? toDo : done;
    const how = delivery && action !== 'conflict' ? delivery : '';
    const row = [[style, `  ${mark} `], `${name.padEnd(width)}  `, [style, how ? word.padEnd(11) : word], how] as const;
    return how && reason ? [...row, ['dim', ` (${reason})`]] : row;
  });
  return [[['bold', targets.join(', ')], `  ${file}`], ...rows, ...diffLines(diff)];
}

const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' };

export function diffLines(diff: readonly string[]): Line[] {
  return diff.map((line) => [[DIFF_STYLES[line.charAt(0)] ?? 'dim', line]]);
}
