// The reports of `repair`, as a person reads them.

import type { CommittedSecret, HistoryReport } from '../../commands/repair-history.js';
import { groupBy } from '../../core/documents/group-by.js';
import type { RepairedFileReport, RepairReport } from '../../features/repair/report.js';
import { diffLines, paragraphs } from './install-view.js';
import { diagnosticLine, type Line, printLines } from './output.js';

const KEPT = { environment: 'set in your environment', store: 'in the secret store', nowhere: 'not set' } as const;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

const NO_FILES = 'No config was found, so nothing was checked. Name a file, or use --global for your own.';

export function printRepair({ changed, files, variables, diagnostics }: RepairReport, planned = false): void {
  const width = variables.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const rows = variables.map(
    ({ name, kept }): Line => [
      `  ${name.padEnd(width)}  `,
      ['dim', planned && kept === 'store' ? 'from the secret store' : KEPT[kept]],
    ],
  );
  const clean = !changed && diagnostics.length === 0;
  printLines(
    paragraphs([
      ...files.filter((file) => file.changed).map(fileLines),
      rows.length > 0 ? [[['bold', 'Variables']], ...rows] : [],
      diagnostics.map(diagnosticLine),
      clean ? [files.length > 0 ? `No credentials found in ${count(files.length, 'file')}.` : NO_FILES] : [],
      changed
        ? [planned ? 'Nothing was written.' : 'Old commits keep their values: see "mcpform repair --history".']
        : [],
    ]),
  );
}

function fileLines({ file, replaced, diff = [] }: RepairedFileReport): Line[] {
  const rows = replaced.map(
    ({ server, field, variable, delivery }): Line => [
      ['yellow', '  ~ '],
      `${server === null ? '' : `${server}  `}${field} -> ${variable}`,
      ['dim', delivery === 'launcher' ? ' (through the launcher)' : ''],
    ],
  );
  return [[['bold', file]], ...rows, ...diffLines(diff)];
}

export function printHistory({ commits, secrets, diagnostics }: HistoryReport): void {
  const groups = [...groupBy(secrets, ({ variable }) => variable)];
  const read = count(commits, 'commit');
  const closing =
    groups.length > 0
      ? `Rotate ${count(groups.length, 'credential')} found in ${read}. Taking a value out of a file does not revoke it.`
      : `No credentials found in the config files of ${read}.`;
  printLines(
    paragraphs([
      ...groups.map(([variable, all]): Line[] => [
        [['bold', variable], all[0].provider ? ` (${all[0].provider})` : ''],
        ...all.flatMap(exposureLines),
      ]),
      diagnostics.filter(({ code }) => code !== 'secret/in-history').map(diagnosticLine),
      [closing],
    ]),
  );
}

function exposureLines({ file, first, last, pushed, inWorkTree }: CommittedSecret): Line[] {
  const [from, to] = [first, last].map(({ commit, date }) => `${commit.slice(0, 12)} (${date})`);
  return [
    [
      `  ${file}  `,
      pushed ? ['red', 'pushed'] : 'in no remote-tracking branch',
      inWorkTree ? ', still in the work tree' : '',
    ],
    `    first ${from}, last ${to}`,
  ];
}

/** One line on a terminal, which is gone again at the end. */
export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY || (done % 100 !== 0 && done !== total)) return;
  process.stderr.cursorTo(0);
  if (done < total) process.stderr.write(`Reading history: ${done} of ${total} file versions`);
  process.stderr.clearLine(1);
}
