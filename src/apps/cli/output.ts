// Everything that a command prints goes through here, so that text from files cannot drive the terminal.
import { styleText } from 'node:util';
import { type Diagnostic, hasErrors } from '../../core/diagnostics/diagnostic.js';
import { printable } from '../../core/diagnostics/printable.js';

export const EXIT = { done: 0, findings: 1, couldNotRun: 2 } as const;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Plain text, or text in a style. */
export type Piece = string | readonly [Style, string];
export type Line = string | readonly Piece[];

const SEVERITY_STYLE = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

export function printLines(lines: readonly Line[], stream: NodeJS.WriteStream = process.stdout): void {
  const takesColour = styleText('bold', ' ', { stream }) !== ' ';
  const render = (piece: Piece): string => {
    const shown = printable(typeof piece === 'string' ? piece : piece[1]);
    return takesColour && typeof piece !== 'string' ? styleText(piece[0], shown, { stream }) : shown;
  };
  const text = lines.map((line) => `${typeof line === 'string' ? render(line) : line.map(render).join('')}\n`);
  if (text.length > 0) stream.write(text.join(''));
}

export function diagnosticLine({ file, line, column, severity, message, code }: Diagnostic): Line {
  const where = [file, line, column].filter((part) => part !== undefined).join(':');
  return [['bold', where && `${where}: `], [SEVERITY_STYLE[severity], severity], `: ${message} `, ['dim', `[${code}]`]];
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], stream?: NodeJS.WriteStream): void {
  printLines(diagnostics.map(diagnosticLine), stream);
}

/** Prints any value as JSON in which no character can drive a terminal. */
export function printData(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2).split('\n').map(printable).join('\n')}\n`);
}

/** The `--json` report: a version, the diagnostics with every key of the contract, and the command's own fields. */
export function printJson<Report extends { readonly diagnostics: readonly Diagnostic[] }>(report: Report): void {
  const diagnostics = report.diagnostics.map(({ code, severity, message, file, line, column, path }) => ({
    code,
    severity,
    message,
    file: file ?? null,
    line: line ?? null,
    column: column ?? null,
    path: path ?? null,
  }));
  printData({ version: 1, ...report, diagnostics });
}

export function exitStatus(diagnostics: readonly Diagnostic[], strict = false): number {
  const failed = hasErrors(diagnostics) || (strict && diagnostics.some(({ severity }) => severity === 'warning'));
  return failed ? EXIT.findings : EXIT.done;
}
