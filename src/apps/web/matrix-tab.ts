// The second tab: hosts by fields, and all that is known about one host.
import { FIELDS, fieldGrid, GRID_LEGEND, type GridRow, MEASURED_ON } from '../../core/matrix/describe-field.js';
import { describeHarness, evidenceKinds } from '../../core/matrix/describe-harness.js';
import type { Evidence, Harness } from '../../core/matrix/schema.js';
import { button, byId, element, fill, prose } from './dom.js';

export function startMatrixTab(): void {
  const headings = ['host', ...FIELDS, 'defaults'].map((name) => element('th', { scope: 'col' }, name));
  byId('grid').append(
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...fieldGrid().map(gridRow)),
  );
  fill(byId('legend'), ...[...GRID_LEGEND, MEASURED_ON].map((line) => element('li', {}, line)));
}

function gridRow({ harness, cells, defaults }: GridRow): HTMLElement {
  const open = button({ 'aria-controls': 'host-details' }, () => showHost(harness, open), harness.name);
  const fields = cells.map(({ status, label, evidence, sentences }) =>
    element(
      'td',
      { class: status, title: sentences.join(' ').replaceAll('`', '') },
      element(status === 'expands' ? 'code' : 'span', {}, label),
      status !== 'unknown' && element('small', {}, evidence),
    ),
  );
  return element('tr', {}, element('th', { scope: 'row' }, open), ...fields, element('td', {}, defaults));
}

function showHost(harness: Harness, opener: HTMLElement): void {
  const heading = element('h2', { id: 'host-name', tabindex: '-1' }, harness.name);
  const topics = describeHarness(harness).flatMap(({ title, text, evidence }) => [
    element('dt', {}, title, element('small', {}, evidenceKinds(harness, evidence))),
    element('dd', {}, ...prose(text)),
  ]);
  const section = (title: string, items: readonly HTMLElement[]): HTMLElement[] =>
    items.length > 0 ? [element('dt', {}, title), element('dd', {}, element('ul', {}, ...items))] : [];
  const gaps = harness.gaps.map((gap) => element('li', {}, ...prose(gap)));
  const sources = Object.values(harness.evidence).flatMap(evidenceItem);
  const back = button({}, () => opener.focus(), 'Back to the grid');
  const panel = byId('host-details');
  fill(
    panel,
    element('header', {}, heading, back),
    element('dl', {}, ...topics, ...section('Gaps', gaps), ...section('Evidence', sources)),
  );
  panel.hidden = false;
  panel.scrollIntoView();
  heading.focus({ preventScroll: true });
}

function evidenceItem({ kind, version, date, link, note }: Evidence): HTMLElement | [] {
  if (!link) return [];
  const anchor = element('a', { href: link, target: '_blank', rel: 'noreferrer' }, link);
  return element('li', {}, element('b', {}, kind), `, version ${version}, ${date}. `, ...prose(note ?? ''), anchor);
}
