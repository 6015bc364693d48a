// The flags and the report that add and remove share.
import type { Command } from 'commander';
import type { EditReport, VariableReport } from '../../commands/add/edit-and-install.js';
import { isList, isObject, type Json, type JsonObject } from '../../core/documents/json-value.js';
import { shellWord } from '../../core/template/shell-word.js';
import { collect } from './help.js';
import { installLines, paragraphs } from './install-view.js';
import { diagnosticLine, exitStatus, type Line, printJson, printLines } from './output.js';

export interface EditFlags {
  readonly target?: string[];
  readonly global?: boolean;
  readonly install: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export function withEditFlags(command: Command): Command {
  return command
    .option(
      '-t, --target <target>',
      "install to HOST or HOST:SCOPE, in place of the manifest's targets (repeatable)",
      collect,
    )
    .option('-g, --global', 'use your own manifest, and the user scope')
    .option('--no-install', 'change only the manifest')
    .option('--dry-run', 'show the server, and write nothing')
    .option('--json', 'print the report as JSON');
}

/** Prints the report and sets the exit status. */
export function showEdit(report: EditReport, flags: EditFlags, summary: readonly Line[]): void {
  process.exitCode = exitStatus(report.diagnostics);
  if (flags.json) {
    printJson(report);
    return;
  }
  const { install, diagnostics } = report;
  const own = diagnostics.filter((each) => !install?.diagnostics.includes(each));
  const notInstalled = flags.dryRun
    ? 'Nothing was written.'
    : `Run "mcpform install${flags.global ? ' --global' : ''}" to apply it.`;
  printLines(paragraphs([summary, own.map(diagnosticLine), install ? installLines(install, false) : [notInstalled]]));
}

/** All that the server will run, send and read. */
export function serverLines(
  { command, args, url, cwd, env, headers }: JsonObject,
  variables: readonly VariableReport[],
): Line[] {
  const row = (label: string, text: string): Line => [['dim', `  ${label.padEnd(8)}`], text];
  const entries = (named: Json | undefined) => Object.entries(isObject(named) ? named : {});
  const words = [command, ...(isList(args) ? args : [])];
  return [
    url === undefined ? row('runs', words.map((word) => shellWord(String(word))).join(' ')) : row('url', String(url)),
    ...(cwd === undefined ? [] : [row('in', String(cwd))]),
    ...entries(env).map(([key, value]) => row('env', `${key}=${value}`)),
    ...entries(headers).map(([key, value]) => row('header', `${key}: ${value}`)),
    ...variables.map(({ name, secret, description }) =>
      row('reads', `${name}${secret ? ' (secret)' : ''}${description ? `: ${description}` : ''}`),
    ),
  ];
}
