// Recognises an entry in which another tool replaced references with their values.
import { hostTemplates } from '../compile/decompile.js';
import { isList, isObject, type Json, member } from '../documents/json-value.js';
import { readEntry } from '../host-config/read-entry.js';
import type { Site } from '../matrix/locate.js';
import { lookUp } from '../matrix/machine.js';
import type { Target } from '../matrix/target.js';
import { type Launch, mapLaunch, slotName, valuesOf } from '../template/launch.js';
import type { Part, Template } from '../template/parts.js';
import { managedFields } from './claim.js';

/** What another tool would have filled the references in with. */
export type ProjectOnMachine = Pick<Site, 'machine' | 'root'>;

/**
 * The variables whose values stand in the entry, if it equals the declaration or its compiled form apart from that.
 * A reference that was not expanded may be in any of the usual spellings, since installers copy them as they are.
 */
export function expandedVariables(
  onDisk: Json,
  declared: Launch,
  compiled: Json,
  target: Target,
  site: ProjectOnMachine,
): string[] | undefined {
  const written = writtenLaunch(onDisk, target);
  if (!written) return undefined;
  for (const wanted of [declared, hostTemplates(compiled, target)]) {
    const names = wanted && matchLaunch(written, wanted, target, site);
    if (names) return [...new Set(names)];
  }
  return undefined;
}

/** The entry's strings, with the variables that it names by other keys spelled out as references. */
function writtenLaunch(entry: Json, { harness }: Target): Launch<string> | undefined {
  const { launch: read, forwarded, bearer, headerVariables } = readEntry(harness, entry);
  if (!read) return undefined;
  // What the reader passes over, such as a `url` beside a `command`, would be lost with nothing to show for it.
  const understood = valuesOf(read).length + forwarded.length + headerVariables.size + Number(bearer !== undefined);
  const fields = managedFields(entry, harness);
  const typed = harness.entry.typeKey !== undefined && member(fields, harness.entry.typeKey) !== undefined;
  if (countValues(fields) !== understood + Number(typed)) return undefined;

  const launch = mapLaunch(read, ({ text }) => text);
  if (launch.kind === 'local') {
    const passed = forwarded.map(({ text }): [string, string] => [text, `\${${text}}`]);
    return { ...launch, env: new Map([...passed, ...launch.env]) };
  }
  const headers = new Map(launch.headers);
  if (bearer) headers.set('Authorization', `Bearer \${${bearer.text}}`);
  for (const [header, { text }] of headerVariables) headers.set(header, `\${${text}}`);
  const added = headerVariables.size + Number(bearer !== undefined);
  return headers.size === launch.headers.size + added ? { ...launch, headers } : undefined;
}

function countValues(value: Json): number {
  const inner: readonly Json[] = isList(value) ? value : isObject(value) ? Object.values(value) : [];
  return Math.max(
    1,
    inner.reduce<number>((sum, each) => sum + countValues(each), 0),
  );
}

function matchLaunch(
  written: Launch<string>,
  wanted: Launch,
  target: Target,
  site: ProjectOnMachine,
): string[] | undefined {
  if (written.kind === 'remote' && wanted.kind === 'remote' && written.transport !== wanted.transport) {
    // Some hosts spell both transports alike.
    const { entry } = target.harness;
    if (entry[written.transport]?.type !== entry[wanted.transport]?.type) return undefined;
  }
  const texts = new Map(valuesOf(written).map(({ slot, value }) => [slotName(slot), value]));
  const values = valuesOf(wanted).filter(({ slot }) => slot.field !== 'cwd' || target.harness.entry.stdio.cwd);
  if (values.length !== texts.size) return undefined;
  const names: string[] = [];
  for (const { slot, value } of values) {
    const text = texts.get(slotName(slot));
    const found = text === undefined ? undefined : matchValue(text, value, target, site);
    if (!found) return undefined;
    for (const name of found) names.push(name);
  }
  return names;
}

function matchValue(text: string, template: Template, target: Target, site: ProjectOnMachine): string[] | undefined {
  // By how much of the text is accounted for, the variables that were expanded in it.
  let reached = new Map<number, string[]>([[0, []]]);
  for (const part of template) {
    const next = new Map<number, string[]>();
    const value = part.kind === 'variable' ? lookUp(site.machine.env, part.name) : undefined;
    for (const [offset, names] of reached) {
      if (part.kind === 'variable' && value && text.startsWith(value, offset)) {
        next.set(offset + value.length, [...names, part.name]);
      }
      for (const form of formsOf(part, value, target, site)) {
        if (text.startsWith(form, offset)) next.set(offset + form.length, names);
      }
    }
    reached = next;
  }
  return reached.get(text.length);
}

/** How a part may stand in the file without giving a variable's value away. */
function formsOf(part: Part, value: string | undefined, target: Target, site: ProjectOnMachine): string[] {
  if (part.kind === 'text') return [part.text];
  if (part.kind === 'path') {
    const folder = part.token === 'userHome' ? ['~', site.machine.home] : ['${workspaceFolder}', site.root];
    return [`\${${part.token}}`, ...folder, target.facts.tokens[part.token] ?? []].flat();
  }
  const { name, fallback } = part;
  if (fallback !== undefined) return [`\${${name}:-${fallback}}`, ...(value ? [] : [fallback])];
  return [`\${${name}}`, `\${env:${name}}`, `{env:${name}}`, `<${name}>`, ...(value === '' ? [''] : [])];
}
