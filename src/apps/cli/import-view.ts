import type { ImportReport } from '../../commands/import.js';
import { paragraphs } from './install-view.js';
import { exitStatus, type Line, printDiagnostics, printJson, printLines } from './output.js';

const DONE = { create: 'Created', update: 'Updated', unchanged: 'Nothing to change in' } as const;
const PLANNED = { ...DONE, create: 'Would create', update: 'Would update' } as const;
const MARKS = { added: ['green', '+'], replaced: ['yellow', '~'], unchanged: ['dim', '='] } as const;

export function showImport(report: ImportReport, { json = false, dryRun = false }): void {
  process.exitCode = exitStatus(report.diagnostics);
  if (json) {
    printJson(report);
    return;
  }
  const { manifest, servers, targets, secrets, steps, diagnostics } = report;
  const width = servers.reduce((widest, { name }) => Math.max(widest, Math.min(name.length, 32)), 0);
  const saved = secrets.filter((secret) => secret.saved).map(({ name }) => name);
  const lines: Line[] = [
    [`${(dryRun ? PLANNED : DONE)[manifest.action]} `, ['bold', manifest.file]],
    ...servers.map(
      ({ name, action, files }): Line => [
        '  ',
        MARKS[action],
        ` ${name.padEnd(width)}  `,
        ['dim', `from ${files.join(', ')}`],
      ],
    ),
  ];
  if (targets.length > 0) lines.push(`Targets added: ${targets.join(', ')}`);
  if (saved.length > 0) lines.push(`${dryRun ? 'Would save' : 'Saved'} in your store: ${saved.join(', ')}`);
  const text = manifest.text?.trimEnd().split(/\r?\n/) ?? [];
  const next: Line[] = steps.length > 0 ? [[['bold', 'Next']], ...steps.map((step) => `  ${step}`)] : [];
  printDiagnostics(diagnostics, process.stderr);
  printLines(paragraphs([diagnostics.length > 0 ? ['', ...lines] : lines, text, next]));
}
