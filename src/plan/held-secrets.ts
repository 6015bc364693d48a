import type { Json } from '../documents/json-value.js';
import { readEntry } from '../host-config/read-entry.js';
import type { Server } from '../manifest/manifest.js';
import type { Harness } from '../matrix/schema.js';
import { findSecrets } from '../secrets/detect.js';
import { mapLaunch, referencesOf, slotName, valuesOf } from '../template/launch.js';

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

/** The variable that takes the secret's place in the declaration, or else the name of its field. */
export function variableFor({ field }: HeldSecret, server: Server | undefined): string {
  const references = server ? referencesOf(server.launch).filter(({ slot }) => slotName(slot) === field) : [];
  return references.map(({ variable }) => variable.name).join(', ') || field;
}
