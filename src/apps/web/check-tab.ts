// The first tab: its controls, and when each card is drawn.
import { MATRIX, type Target, targetLabel, targetsOf } from '../../core/matrix/target.js';
import { convert } from '../../features/web/convert.js';
import { type Examined, examine, structureOf } from '../../features/web/examine.js';
import { severityTotals } from '../wording.js';
import { codeBlock } from './code-block.js';
import { announce, byId, type Child, element, fill } from './dom.js';
import { followScrolling, numberLines, textArea } from './editor.js';
import { EXAMPLE_HOST, exampleConfig } from './example.js';
import { type OpenedLink, readLink, type Settings, targetNamed, writeLink } from './link.js';
import { convertedView, diagnosticList, note, repairedView, variablesView } from './results-view.js';
import { selectTab } from './tabs.js';

const TYPING_PAUSE_MS = 150;
const FIRST_CONVERSION = 'vscode';
const KINDS = {
  manifest: 'Read as an mcpform manifest.',
  'author-file': 'Read as a registry listing or as tool definitions.',
  other: 'This does not look like an MCP config. If it is one, choose its host.',
  'host-config': '',
} as const;

const select = (id: 'host' | 'to'): HTMLSelectElement => byId(id);
const settings = (): Settings => ({ host: targetNamed(select('host').value), to: targetNamed(select('to').value) });

export function startCheckTab(): void {
  for (const id of ['host', 'to'] as const) {
    const options = MATRIX.flatMap(targetsOf).map((each) =>
      element('option', { value: targetLabel(each) }, nameOf(each)),
    );
    select(id).append(...options);
    select(id).addEventListener('change', update);
  }
  select('to').value = FIRST_CONVERSION;

  let timer: ReturnType<typeof setTimeout> | undefined;
  textArea().addEventListener('input', () => {
    numberLines();
    if (textArea().value === '') fill(byId('notice'));
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_PAUSE_MS);
  });
  textArea().addEventListener('scroll', followScrolling);
  // A link from another machine names a file that is not here, so it is pasted.
  textArea().addEventListener('paste', (event) => {
    if (openLink(event.clipboardData?.getData('text/plain') ?? '')) event.preventDefault();
  });
  byId('example').addEventListener('click', () => load({ text: exampleConfig(), host: targetNamed(EXAMPLE_HOST) }));
  byId('clear').addEventListener('click', () => {
    load({ text: '' });
    textArea().focus();
  });
  byId('share-structure').addEventListener('click', () => share(true));
  byId('share-settings').addEventListener('click', () => share(false));
  addEventListener('hashchange', () => openLink(location.hash));
  if (!openLink(location.hash)) update();
}

function nameOf({ harness, scope }: Target): string {
  return targetsOf(harness).length > 1 ? `${harness.name} (${scope.name})` : harness.name;
}

function openLink(link: string): boolean {
  const opened = readLink(link);
  if (!opened) return false;
  const notice = opened.damaged
    ? 'The config in this link is damaged or too long, so it was not opened.'
    : opened.text !== undefined &&
      'This text came from a link. Its values are placeholders, and anyone could have written its commands.';
  selectTab(byId('check-tab'));
  load(opened, notice);
  return true;
}

function load({ text, host, to }: Partial<OpenedLink>, notice?: Child): void {
  if (text !== undefined) textArea().value = text;
  select('host').value = host ? targetLabel(host) : '';
  if (to) select('to').value = targetLabel(to);
  fill(byId('notice'), notice);
  update();
}

function update(): void {
  numberLines();
  const { value: text } = textArea();
  const isEmpty = text.trim() === '';
  byId('welcome').hidden = !isEmpty;
  // What an earlier text gave must never stand beside this one.
  for (const id of ['findings', 'repaired', 'variables', 'converted']) card(id, undefined);
  for (const id of ['reading', 'link', 'status']) fill(byId(id));
  byId<HTMLButtonElement>('share-structure').disabled = isEmpty;
  if (isEmpty) return;
  try {
    show(examine(text, settings().host));
  } catch {
    // An error's own text may quote the config.
    const message = 'mcpform failed on this text, which is a bug. Please report it with a link to the structure.';
    fill(byId('reading'), message);
    announce(message);
  }
}

function show(examined: Examined): void {
  const { kind, diagnostics, repaired, declared } = examined;
  const summary = kind === 'other' ? '' : severityTotals(diagnostics) || 'No findings';
  fill(byId('reading'), reading(examined));
  announce(`${reading(examined)} ${summary}`);
  if (kind === 'other') return;
  fill(byId('tally'), summary);
  card('findings', [diagnosticList(diagnostics)]);
  const { to } = settings();
  if (!repaired || !declared || !to) return;
  card('repaired', repairedView(repaired));
  card('variables', variablesView(repaired, declared));
  card('converted', convertedView(convert(declared, to), to));
}

function reading({ kind, config }: Examined): string {
  if (!config) return KINDS[kind];
  const guess = config.basis === 'guess' ? ' That is a guess: choose the host if it is another.' : '';
  return `Read as a file of ${nameOf(config.target)}.${guess}`;
}

function card(id: string, content: readonly Child[] | undefined): void {
  byId(`${id}-card`).hidden = !content;
  fill(byId(id), ...(content ?? []));
}

function share(withStructure: boolean): void {
  const shared = withStructure ? structureOf(textArea().value, settings().host) : undefined;
  const link = shared?.ok === false ? undefined : writeLink(location.href, settings(), shared?.value);
  if (link === undefined) {
    const message = shared?.ok ? 'This config is too large for a link.' : 'Only a config that parses can be shared.';
    fill(byId('link'), note(message));
    announce(message);
    return;
  }
  const summary = element('summary', {}, 'See what it holds');
  const preview = shared?.ok && codeBlock('the structure', JSON.stringify(shared.value, null, 2), 'Structure');
  fill(
    byId('link'),
    codeBlock('the link', link, withStructure ? 'Structure and settings' : 'Settings only'),
    preview && element('details', {}, summary, preview),
    note("It starts with this page's address. On another machine, paste it into the config box."),
  );
  announce('The link is ready below.');
}
