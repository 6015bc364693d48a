import type { ImportReport } from '../../commands/import.js';
import { columnWidth, type Line, paragraphs } from './output.js';

const DONE = { create: 'Created', update: 'Updated', unchanged: 'Nothing to change in' } as const;
const PLANNED = { ...DONE, create: 'Would create', update: 'Would update' } as const;
const MARKS = { added: ['green', '+'], replaced: ['yellow', '~'], unchanged: ['dim', '='] } as const;

export function importLines(report: ImportReport, dryRun = false): Line[] {
  const { manifest, servers, targets, secrets, steps, diagnostics } = report;
  const width = columnWidth(servers, 'name', 32);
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
  // The blank line parts the report from the diagnostics, which were printed before it.
  return paragraphs([diagnostics.length > 0 ? ['', ...lines] : lines, text, next]);
}
