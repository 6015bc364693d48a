import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** A GitHub Actions workflow command that shows the finding beside its line. */
export function toAnnotation(diagnostic: Diagnostic): string {
  const { file, line, column, endLine, endColumn, code, severity, message } = diagnostic;
  // GitHub takes columns only for a finding on one line.
  const columns = endLine === undefined || endLine === line ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${COMMANDS[severity]} ${properties.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
