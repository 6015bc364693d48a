// Makes a copy of an entry that is safe for a real host to run. The copy keeps the entry's shape and placeholders.
// Its text is scrambled, its values are made-up markers, and its program is the recorder.

import path from 'node:path';
import type { KeyPath } from '../../core/diagnostics/position.js';
import { isList, isObject, type Json, type JsonObject, member, valueAt } from '../../core/documents/json-value.js';
import { fieldFacts, matches } from '../../core/host-config/field-facts.js';
import { spellVariable } from '../../core/host-config/host-text.js';
import type { ConfigEntry } from '../../core/host-config/identify.js';
import { launchKeys, urlKeys } from '../../core/host-config/read-entry.js';
import { encodeInvocation } from '../../core/invocation/encode.js';
import type { Invocation } from '../../core/invocation/invocation.js';
import { lookUp } from '../../core/matrix/machine.js';
import { mapLaunch, type Source, slotName } from '../../core/template/launch.js';
import { joinParts, textPart, variablePart } from '../../core/template/parts.js';
import { type Declared, intendedValue, type Piece, textPiece } from './declared.js';
import type { Probed } from './modelled.js';
import { recorderArguments, recorderRoute, type Stage, type StageFile } from './stage.js';
import { STEERS_PROCESS } from './steering.js';

export interface Disguised {
  readonly id: string;
  readonly value: Json;
  /** What should arrive, in marker values. */
  readonly declared: readonly Declared[];
  /** Markers for the host's environment, and for what the launcher reads from elsewhere. */
  readonly variables: ReadonlyMap<string, string>;
  readonly stored: ReadonlyMap<string, string>;
  readonly files: readonly StageFile[];
}

export const ORIGIN_VARIABLE = 'MCPFORM_PROBE_ORIGIN';

/** Endings for the marker of a value that the host is said to corrupt. Neither makes a whole file invalid. */
const FRAGILE_ENDINGS = ['${HOME}', '\\/'];

/** Keeps only the characters that mean something to some host. */
function scramble(text: string): string {
  return text.replace(/[^${}%\\~]+/g, (run) => (/^\w/.test(run) ? 'x' : '-x'));
}

export function disguise(probed: Probed, stage: Stage, id: string): Disguised {
  const { host, entry, invocation } = probed;
  const variables = new Map<string, string>();
  const stored = new Map<string, string>();
  const files: StageFile[] = [];

  const marker = (name: string): string => {
    const real = host.variables.get(name) ?? '';
    const patterns = host.target.harness.placeholders.flatMap(({ corrupts }) => corrupts?.pattern ?? []);
    const pattern = patterns.find((each) => matches(each, real));
    const ending = pattern && FRAGILE_ENDINGS.find((each) => matches(pattern, each));
    const value = lookUp(stage.machine.env, name) ?? (real && `marker-${name.toLowerCase()}${ending ?? ''}`);
    if (host.variables.has(name)) variables.set(name, value);
    return value;
  };

  const mask = (piece: Piece, launched: boolean): Piece => {
    const { kind, variable, label } = piece;
    if (kind === 'text') return textPiece(scramble(piece.written));
    if (kind === 'token') return { ...piece, written: 'x', value: 'x' };
    if (kind === 'file') {
      const file = path.join(stage.base, `${id}-${files.length}-${piece.value === undefined ? 'missing' : 'file'}`);
      if (piece.value !== undefined) files.push({ path: file, content: 'marker' });
      const written = piece.written.replace(/:.*/s, () => `:${file.replaceAll('\\', '/')}}`);
      return { ...piece, written, value: piece.value && 'marker' };
    }
    if (variable === undefined) {
      // Any other placeholder keeps only what a report may show of it, too.
      return { ...piece, written: kind === 'name' ? 'x' : label === piece.written ? label : '${x}', value: undefined };
    }
    const fallback = piece.fallback && scramble(piece.fallback);
    const written = label?.includes(variable) ? label.replace('…', () => fallback ?? '') : `\${${variable}-x}`;
    const inEnvironment = marker(variable);
    const elsewhere = piece.value && piece.value !== (host.variables.get(variable) || piece.fallback);
    if (!elsewhere && !(launched && invocation?.sources.has(variable))) {
      return { ...piece, written, fallback, value: inEnvironment || fallback };
    }
    // The value comes from a source of the launcher's, or from the entry's own `env`.
    if (launched) stored.set(variable, piece.value ? 'marker' : '');
    const value = launched ? stored.get(variable) || fallback : ownEnv.get(variable);
    return { ...piece, written, fallback, value };
  };

  const ownEnv = new Map<string, string>();
  const masked = new Map<Declared, Declared>();
  const envFirst = probed.outer.toSorted((a, b) => Number(b.slot.field === 'env') - Number(a.slot.field === 'env'));
  for (const each of envFirst) {
    const { field, key } = each.slot;
    const isText = typeof valueAt(entry.value, each.path) === 'string';
    // Node reads its options up to the first word that is none.
    const named = each.pieces.some(({ kind }) => kind === 'name');
    const guard = field === 'env' && STEERS_PROCESS.test(String(key)) && !named;
    // Beside a name, text is the host's own, such as "Bearer ". And some hosts replace text that is a variable's name.
    const isBareName = ({ written }: Piece): boolean =>
      fieldFacts(host.target.harness, field)?.bareNames === true &&
      host.variables.has(written) &&
      marker(written) !== '';
    const keeps = (piece: Piece): boolean =>
      piece.kind === 'text' && (named || (each.pieces.length === 1 && isBareName(piece)));
    const pieces = isText ? each.pieces.map((piece) => (keeps(piece) ? piece : mask(piece, false))) : [textPiece('1')];
    masked.set(each, { ...each, pieces: guard && isText ? [textPiece('x '), ...pieces] : pieces });
    if (field === 'env') ownEnv.set(String(key), intendedValue(masked.get(each) as Declared));
  }
  const declared = probed.declared.map(
    (each) => masked.get(each) ?? { ...each, pieces: each.pieces.map((piece) => mask(piece, true)) },
  );

  const outer = [...masked.values()];
  const args = invocation
    ? encodeInvocation(disguiseInvocation(invocation, declared, stored))
    : outer.filter(({ slot }) => slot.field === 'args').map((each) => copyOf(entry.value, each));
  return { id, value: rebuild(entry, outer, args, stage, id), declared, variables, stored, files };
}

function disguiseInvocation(
  { launch }: Invocation,
  declared: readonly Declared[],
  stored: ReadonlyMap<string, string>,
): Invocation {
  const bySlot = new Map(declared.map(({ slot, pieces }) => [slotName(slot), pieces]));
  const partOf = ({ variable, fallback, written }: Piece) =>
    variable ? variablePart(variable, fallback) : textPart(written);
  return {
    launch: mapLaunch(launch, (_, slot) => joinParts((bySlot.get(slotName(slot)) ?? []).map(partOf))),
    sources: new Map([...stored.keys()].map((name): [string, Source] => [name, { from: 'store' }])),
    searchPath: [],
  };
}

/** A number stays a number, since some hosts refuse one. */
function copyOf(entry: Json, { path: keys, pieces }: Declared): Json {
  const written = pieces.filter((piece, _, all) => piece.kind === 'name' || !all.some(({ kind }) => kind === 'name'));
  return typeof valueAt(entry, keys) === 'string' ? written.map((piece) => piece.written).join('') : 1;
}

/** Only the keys that say what to start are copied, so a helper command or a login never is. */
function rebuild(
  { target, value: entry }: ConfigEntry,
  outer: readonly Declared[],
  args: readonly Json[],
  stage: Stage,
  id: string,
): JsonObject {
  const { entry: shape } = target.harness;
  const copies = new Map(outer.map((each) => [JSON.stringify(each.path), copyOf(entry, each)]));
  const copy = (value: Json, keys: KeyPath): Json => {
    if (isList(value)) return value.map((item, index) => copy(item, [...keys, index]));
    if (!isObject(value)) return copies.get(JSON.stringify(keys)) ?? (typeof value === 'string' ? 'x' : 1);
    // Some hosts expand keys too.
    const members = Object.entries(value).filter(([key]) => !key.includes('{'));
    return Object.fromEntries(members.map(([key, item]) => [key, copy(item, [...keys, key])]));
  };
  const words = [...recorderArguments(stage, id), ...args];

  const rebuilt: Record<string, Json> = {};
  for (const key of [...launchKeys(shape), ...shape.fatalKeys]) {
    const value = member(entry, key);
    if (value === undefined || key === shape.stdio.cwd || key === 'args') continue;
    if (key === shape.typeKey) rebuilt[key] = typeof value === 'string' && /^[a-z-]{1,20}$/i.test(value) ? value : 'x';
    else if (key === 'command' && isList(value)) rebuilt[key] = [process.execPath, ...words];
    else if (key === 'command') Object.assign(rebuilt, { command: process.execPath, args: words });
    else if (!urlKeys(shape).includes(key)) rebuilt[key] = copy(value, [key]);
    else {
      // A URL that is valid only after expansion stays so.
      const reference = spellVariable(target, 'url', ORIGIN_VARIABLE);
      const needsExpansion = outer.some(
        ({ path: [at], pieces }) => at === key && pieces.some(({ kind }) => kind !== 'text'),
      );
      const scheme = /^wss?:/i.test(String(value)) ? stage.origin.replace('http', 'ws') : stage.origin;
      const origin = reference && needsExpansion && !URL.canParse(String(value)) ? reference : scheme;
      rebuilt[key] = `${origin}${recorderRoute(id)}${copies.get(JSON.stringify([key])) ?? ''}`;
    }
  }
  return rebuilt;
}
