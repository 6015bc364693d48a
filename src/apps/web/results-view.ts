// The content of each result card.
import { EXAMPLE_MACHINE } from '../../core/compile/compiled.js';
import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import { printable } from '../../core/diagnostics/printable.js';
import { describeFiles } from '../../core/matrix/describe-files.js';
import type { Target } from '../../core/matrix/target.js';
import type { Wanted } from '../../core/plan/section.js';
import type { ImportedConfig } from '../../features/import/import-configs.js';
import type { Converted } from '../../features/web/convert.js';
import type { Repaired } from '../../features/web/examine.js';
import { counted } from '../wording.js';
import { codeBlock } from './code-block.js';
import { button, type Child, element, prose } from './dom.js';
import { selectPlace } from './editor.js';

export const note = (...content: Child[]): HTMLElement => element('p', { class: 'note' }, ...content);
export function diagnosticList(diagnostics: readonly Diagnostic[]): Child {
  return list(diagnostics, (diagnostic) => {
    const { severity, message, code, line } = diagnostic;
    const content = [
      element('span', { class: `tag ${severity}` }, severity),
      element('span', {}, printable(message), element('small', {}, line !== undefined && `Line ${line} · `, code)),
    ];
    return line === undefined
      ? element('div', { class: 'row' }, ...content)
      : button({ class: 'row' }, () => selectPlace(diagnostic), ...content);
  });
}

export function repairedView({ text, changed, files, diagnostics }: Repaired): Child[] {
  const left = diagnostics.filter(({ severity }) => severity === 'error');
  if (!changed) return [diagnosticList(left) || note('No credential was recognised in its servers.')];
  const replaced = files.flatMap((file) => file.replaced);
  return [
    diagnosticList(left),
    codeBlock(
      'the text with references',
      text,
      `${counted(replaced.length, 'credential')} moved`,
      left.length > 0 && `, ${left.length} still in the text`,
    ),
    replaced.some(({ delivery }) => delivery === 'launcher') && launcherNote(),
    exampleNote(text),
    note('Everything else is as you pasted it. Read it through before you share it.'),
  ];
}

/** The variables that replace a credential, and those that the text refers to already. */
export function variablesView({ variables: moved, diagnostics }: Repaired, { variables }: ImportedConfig): Child[] {
  const referred = [...variables].filter(([, { source }]) => source.from === 'env').map(([name]) => name);
  const names = [...new Set([...moved.map(({ name }) => name), ...referred])];
  if (names.length === 0) return [note('There are none.')];
  return [
    codeBlock('the variables', names.map((name) => `${name}=\n`).join(''), counted(names.length, 'variable')),
    diagnosticList(diagnostics.filter(({ severity }) => severity !== 'error')),
  ];
}

export function convertedView({ text, wanted, diagnostics }: Converted, target: Target): Child[] {
  const [file = ''] = describeFiles(target);
  return [
    text === undefined
      ? note(`There is no server to write for ${target.harness.name}.`)
      : codeBlock('the converted config', text, target.harness.format.toUpperCase()),
    text !== undefined && note('File: ', ...prose(file)),
    list(wanted, deliveryRow),
    diagnosticList(diagnostics),
    wanted.some(({ compiled }) => compiled.delivery === 'launcher') && launcherNote(),
    exampleNote(text ?? ''),
  ];
}

function deliveryRow({ server, compiled }: Wanted): HTMLElement {
  const name = element('code', {}, printable(server.name));
  const reason = compiled.entry && compiled.reason && element('small', {}, printable(compiled.reason));
  const tag = element('span', { class: `tag ${compiled.delivery}` }, compiled.delivery);
  return element('div', { class: 'row' }, tag, element('span', {}, name, reason));
}

function launcherNote(): HTMLElement {
  return note('An entry that uses the launcher needs mcpform on the machine that runs the host.');
}

function exampleNote(text: string): Child {
  const { home, node } = EXAMPLE_MACHINE;
  const advice = `\`${home}\` and \`${node}\` are examples. \`mcpform import\` and \`mcpform install\` write your own paths.`;
  return text.includes(`${home}/`) && note(...prose(advice));
}

function list<Item>(items: readonly Item[], row: (item: Item) => HTMLElement): Child {
  const rows = items.slice(0, LIMITS.pageListRows).map((item) => element('li', {}, row(item)));
  const rest = items.length - rows.length;
  const more = rest > 0 && element('li', { class: 'note' }, `And ${rest} more. The command line shows them all.`);
  return rows.length > 0 && element('ul', { class: 'rows' }, ...rows, more);
}
