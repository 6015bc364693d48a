import { decompileEntry } from '../compile/decompile.js';
import type { Json } from '../documents/json-value.js';
import { readEntry } from '../host-config/read-entry.js';
import type { Server } from '../manifest/manifest.js';
import type { Harness } from '../matrix/schema.js';
import type { Target } from '../matrix/target.js';
import { findSecrets } from '../secrets/detect.js';
import { isDummy } from '../secrets/dummy.js';
import { type Launch, mapLaunch, referencesOf, slotName, valuesOf } from '../template/launch.js';
import { plainText } from '../template/parts.js';

/** Another host's or a vault's spelling of a reference. */
const FOREIGN_REFERENCE = /^(?:\$\{.*\}|\{\w+:.*\}|\$[A-Z_][A-Z\d_]*|%\w+%|op:\/\/.*)$/;

export interface HeldSecret {
  /** As in `env.API_KEY`. */
  readonly field: string;
  readonly value: string;
}

export function heldSecrets(entry: Json, harness: Harness): HeldSecret[] {
  const read = readEntry(harness, entry).launch;
  if (!read) return [];
  const launch = mapLaunch(read, ({ text }) => text);
  const texts = new Map(valuesOf(launch).map(({ slot, value }) => [slotName(slot), value]));
  return findSecrets(launch).map(({ slot, start, end }) => {
    const field = slotName(slot);
    return { field, value: texts.get(field)?.slice(start, end) ?? '' };
  });
}

/** Text that stands where the declaration has a secret variable. That shows it to be a secret, whatever it looks like. */
export function secretsInPlaceOf(
  declared: Launch,
  entry: Json,
  target: Target,
  isSecret: (name: string) => boolean,
): HeldSecret[] {
  const { launch } = decompileEntry(entry, target);
  const texts = new Map((launch ? valuesOf(launch) : []).map(({ slot, value }) => [slotName(slot), plainText(value)]));
  const values = valuesOf(declared);
  // An argument that was added or dropped shifts the rest.
  const aligned = values.every(({ slot, value }) => {
    const text = slot.field === 'args' ? plainText(value) : undefined;
    return text === undefined || text === texts.get(slotName(slot));
  });
  return values.flatMap(({ slot, value: template }) => {
    const field = slotName(slot);
    const text = texts.get(field);
    const at = template.findIndex((part) => part.kind === 'variable' && isSecret(part.name));
    if (text === undefined || at === -1 || (slot.field === 'args' && !aligned)) return [];
    const [before, after] = [plainText(template.slice(0, at)), plainText(template.slice(at + 1))];
    if (before === undefined || after === undefined || !text.startsWith(before) || !text.endsWith(after)) return [];
    const value = text.slice(before.length, text.length - after.length);
    return isDummy(value) || FOREIGN_REFERENCE.test(value) ? [] : { field, value };
  });
}

/** The variable that takes the secret's place in the declaration, or else the name of its field. */
export function variableFor({ field }: HeldSecret, server: Server | undefined): string {
  const references = server ? referencesOf(server.launch).filter(({ slot }) => slotName(slot) === field) : [];
  return references.map(({ variable }) => variable.name).join(', ') || field;
}
