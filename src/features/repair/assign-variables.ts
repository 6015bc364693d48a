// Settles, across all files, which variable takes each value and whether the value may leave its file.

import { decompileEntry } from '../../core/compile/decompile.js';
import { seesEnvironment } from '../../core/compile/forward.js';
import { fieldFacts, matches, withholding } from '../../core/host-config/field-facts.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import { type Environment, lookUp } from '../../core/matrix/machine.js';
import { isSecretName } from '../../core/secrets/names.js';
import { looksRandom } from '../../core/secrets/plausible.js';
import { variableNamer } from '../../core/secrets/variable-namer.js';
import { type Launch, referencesOf, type Slot, slotName } from '../../core/template/launch.js';
import { isPathToken, VARIABLE_NAME } from '../../core/template/parts.js';
import type { ConfigFile, FileSecret } from './find-in-file.js';
import { groupBy } from './group-by.js';

export interface ValueSources {
  readonly env: Environment;
  /** What the secret store holds. */
  readonly stored: ReadonlyMap<string, string>;
  readonly manifest?: Manifest | undefined;
  /** Values that need it will be put in the store. */
  readonly save?: boolean | undefined;
  /** A value may be replaced although it exists nowhere else. */
  readonly force?: boolean | undefined;
}

export interface Assignment {
  readonly name: string;
  /** Where the server will get the value from. With `nowhere`, someone has to set the variable. */
  readonly kept: 'environment' | 'store' | 'nowhere';
  readonly inEnvironment: boolean;
  /** The value is not in the store yet, and must be before any file changes. */
  readonly toSave: boolean;
  readonly replaceable: boolean;
}

/** By value. */
export type Assignments = ReadonlyMap<string, Assignment>;

export interface Scanned {
  readonly config: ConfigFile;
  readonly secrets: readonly FileSecret[];
}

export function assignVariables(files: readonly Scanned[], sources: ValueSources): Assignments {
  const { env, stored, manifest, save = false, force = false } = sources;
  const uses = groupBy(
    files.flatMap(({ secrets }) => secrets),
    ({ value }) => value,
  );
  if (uses.size === 0) return new Map();
  const holders = groupBy([...Object.entries(env), ...stored], ([, value]) => value ?? '');
  const { inUse, bySlot } = existingReferences(files, manifest);

  const expected = (value: string): string[] =>
    (uses.get(value) ?? []).flatMap(({ inDefault, variable, server, slot }) =>
      inDefault ? variable : (slot && bySlot.get(slotKey(server, slot))) || [],
    );
  const isFree = (name: string, value: string): boolean => {
    const held = [lookUp(env, name), stored.get(name)].filter((each) => each);
    const from = manifest?.variables.get(name)?.source.from ?? 'env';
    if (held.some((each) => each !== value) || from === 'file' || from === 'command') return false;
    if (!VARIABLE_NAME.test(name) || isPathToken(name) || isWithheld(name, uses.get(value) ?? [])) return false;
    return held.length > 0 || !inUse.has(name) || expected(value).includes(name);
  };
  const nameFor = variableNamer(isFree);

  const assignments = new Map<string, Assignment>();
  for (const [value, secrets] of uses) {
    const first = secrets.find(({ generic }) => !generic) ?? secrets[0];
    const holding = (holders.get(value) ?? []).map(([name]) => name).sort();
    const wanted = [...expected(value), first.variable];
    const variable = [
      ...wanted.filter((name) => holding.includes(name)),
      // A short password may be the value of USER by chance.
      ...holding.filter((name) => isSecretName(name) || looksRandom(value)),
      ...expected(value),
    ].find((name) => isFree(name, value));
    const name = nameFor(value, variable ? { variable, generic: false } : first, first.server);

    const [inEnvironment, inStore] = [lookUp(env, name) === value, stored.get(name) === value];
    const onlyStoreCounts = manifest?.variables.get(name)?.source.from === 'store';
    const environmentServes = inEnvironment && !onlyStoreCounts && secrets.every(arrivesFromEnvironment);
    const toSave = save && !inStore && !environmentServes;
    const fromStore = !environmentServes && (inStore || toSave);
    const kept = fromStore ? 'store' : inEnvironment ? 'environment' : 'nowhere';
    assignments.set(value, { name, kept, inEnvironment, toSave, replaceable: kept !== 'nowhere' || force });
  }
  return assignments;
}

/** Some hosts pass no variable on, and some alter values that hold certain characters. */
export function arrivesFromEnvironment({ entry, slot, value }: FileSecret): boolean {
  if (!entry || !slot) return true;
  const corrupts = fieldFacts(entry.target.harness, slot.field)?.corrupts;
  return seesEnvironment(entry.target) && !(corrupts && matches(corrupts.pattern, value));
}

function isWithheld(name: string, secrets: readonly FileSecret[]): boolean {
  return secrets.some(({ entry, slot }) => entry && slot && withholding(entry.target.harness, name, slot.field));
}

const slotKey = (server: string | undefined, slot: Slot): string => `${slotName(slot)} ${server}`;

/** The variables that have a meaning already, and those that the same server has in the same place elsewhere. */
function existingReferences(files: readonly Scanned[], manifest: Manifest | undefined) {
  const inUse = new Set(manifest?.variables.keys());
  const bySlot = new Map<string, string[]>();
  const note = (server: string, launch: Launch | undefined): void => {
    const references = launch ? referencesOf(launch) : [];
    for (const { variable } of references) inUse.add(variable.name);
    for (const [key, here] of groupBy(references, ({ slot }) => slotKey(server, slot))) {
      const names = here.map(({ variable }) => variable.name);
      const likely = names.length === 1 ? names : names.filter(isSecretName);
      if (!bySlot.has(key) && likely.length === 1) bySlot.set(key, likely);
    }
  };
  for (const { name, launch } of manifest?.servers ?? []) note(name, launch);
  for (const { config } of files)
    for (const { name, value, target } of config.host?.entries ?? []) note(name, decompileEntry(value, target).launch);
  // A reference beside the secret, as the user in a URL, stands for something else.
  for (const { server, slot, holder } of files.flatMap(({ secrets }) => secrets)) {
    const [name] = (slot && bySlot.get(slotKey(server, slot))) ?? [];
    if (slot && name && new RegExp(`[{:$%]${name}\\b`).test(holder?.text ?? '')) bySlot.delete(slotKey(server, slot));
  }
  return { inUse, bySlot };
}
