// Literal credentials become variables, so that no value enters the manifest.

import type { Json } from '../../core/documents/json-value.js';
import { stringsIn } from '../../core/documents/strings.js';
import type { Server, Variable } from '../../core/manifest/manifest.js';
import { undeclaredVariable } from '../../core/manifest/read-variables.js';
import type { Site } from '../../core/matrix/locate.js';
import { findSecrets, type SecretFinding } from '../../core/secrets/detect.js';
import { isDummy } from '../../core/secrets/dummy.js';
import { KnownValues } from '../../core/secrets/known-values.js';
import { secretKind, toVariableName } from '../../core/secrets/names.js';
import { hideSpans } from '../../core/secrets/redact.js';
import { type VariableNamer, variableNamer } from '../../core/secrets/variable-namer.js';
import {
  type Launch,
  mapLaunch,
  referencesOf,
  type Slot,
  slotName,
  slotPath,
  valuesOf,
} from '../../core/template/launch.js';
import { parseManifestText, printManifestText } from '../../core/template/manifest-text.js';
import { literal, plainText, type Template, VARIABLE_NAME, variablePart } from '../../core/template/parts.js';
import type { Draft } from './draft.js';

export interface Names {
  /** The servers that the manifest has already. */
  readonly servers: readonly Server[];
  readonly variables: ReadonlyMap<string, Variable>;
  /** The values that a name has now, in the environment and in the store. */
  valuesOf(name: string): readonly string[];
  /** The secrets in its environment are found wherever they stand. */
  readonly site?: Site | undefined;
}

interface Found {
  readonly draft: Draft;
  readonly texts: Launch<string>;
  readonly secrets: readonly (SecretFinding & { readonly value: string })[];
}

/** Gives the values by the names of their variables. Every launch must be one that the manifest can spell. */
export function extractCredentials(drafts: readonly Draft[], names: Names): Map<string, string> {
  const known = new KnownValues(names.site?.machine.env ?? {});
  const evident = drafts.map(credentialsIn);
  for (const secret of evident.flatMap(({ secrets }) => secrets)) known.add(secret.value, secret);
  const all = evident.map((found) => withKnownValues(found, known));
  for (const draft of drafts) clearOtherKeys(draft, known);
  const holders = setsOf(all.flatMap(({ draft, secrets }) => secrets.map(({ value }) => [value, draft.server.name])));
  const users = setsOf(
    [...names.servers, ...drafts.map(({ server }) => server)].flatMap(({ name, launch }) =>
      referencesOf(launch).map(({ variable }) => [variable.name, name]),
    ),
  );
  // Another server's ${API_KEY} may well be another key, and must not be given this one.
  const namer = variableNamer((name, value) => {
    const [from, current] = [names.variables.get(name)?.source.from, names.valuesOf(name)];
    if (from === 'file' || from === 'command') return false;
    if (current.length > 0) return current.every((each) => each === value);
    return [...(users.get(name) ?? [])].every((server) => holders.get(value)?.has(server));
  });
  const values = new Map<string, string>();
  for (const found of all) replaceCredentials(found, namer, values);
  for (const [name, value] of values) users.set(name, holders.get(value) ?? new Set());
  // Nor must a server that only has a stand-in be given another server's key.
  const standInNamer = variableNamer((name, place) =>
    [...(users.get(name) ?? [])].every((server) => place.startsWith(`${server}\0`)),
  );
  for (const draft of drafts) {
    const launch = mapLaunch(
      draft.server.launch,
      (value, slot) => forStandIn(value, slot, draft, standInNamer) ?? value,
    );
    draft.server = { ...draft.server, launch };
  }
  return values;
}

function credentialsIn(draft: Draft): Found {
  const texts = mapLaunch(draft.server.launch, (value) => printManifestText(value) ?? '');
  const textAt = new Map(valuesOf(texts).map(({ slot, value }) => [slotName(slot), value]));
  // The references are known by now, so a $ or % that is left inside a password is part of it.
  const masked = mapLaunch(texts, (text, { key }) =>
    secretKind(String(key)) === 'password' ? text.replace(/(?!^)[$%](?!\$?\{)/g, '#') : text,
  );
  const secrets = findSecrets(masked).map((finding) => {
    const { start, end } = finding.inDefault?.text ?? finding;
    const written = textAt.get(slotName(finding.slot))?.slice(start, end) ?? '';
    return { ...finding, ...finding.inDefault?.reference, value: written.replaceAll('$${', '${') };
  });
  return { draft, texts, secrets };
}

/** A value that is a secret in one place is one in every other place too. */
function withKnownValues({ draft, texts, secrets }: Found, known: KnownValues): Found {
  const bySlot = setsOf(secrets.map((secret) => [slotName(secret.slot), secret]));
  const all = valuesOf(texts).flatMap(({ slot, value: text }) =>
    known
      .addTo([...(bySlot.get(slotName(slot)) ?? [])], text)
      .map((finding) => ({ slot, value: text.slice(finding.start, finding.end), ...finding })),
  );
  return { draft, texts, secrets: all };
}

/** No variable can stand in a description, or under a host's own key. */
function clearOtherKeys(draft: Draft, known: KnownValues): void {
  const { server, notes } = draft;
  const { description = '' } = server;
  const isSafe = ([key, value]: [string, Json]): boolean => {
    if (stringsIn(value).every(({ text }) => known.addTo([], text).length === 0)) return true;
    notes.keptInFile(key);
    return false;
  };
  const extra = [...server.extra]
    .map(([host, keys]) => [host, Object.fromEntries(Object.entries(keys).filter(isSafe))] as const)
    .filter(([, keys]) => Object.keys(keys).length > 0);
  draft.server = { ...server, extra: new Map(extra) };
  const found = known.addTo([], description);
  if (found.length === 0) return;
  notes.warn('secret/literal', 'The credential in its description is left out.', ['description']);
  draft.server = { ...draft.server, description: hideSpans(description, found) };
}

function replaceCredentials({ draft, texts, secrets }: Found, namer: VariableNamer, values: Map<string, string>): void {
  const { server, variables, notes } = draft;
  const bySlot = setsOf(secrets.map((secret) => [slotName(secret.slot), secret]));
  const launch = mapLaunch(texts, (text, slot) => {
    let [written, offset] = ['', 0];
    for (const secret of bySlot.get(slotName(slot)) ?? []) {
      // Two credentials in one default go with it together.
      if (secret.start < offset) continue;
      const name = namer(secret.value, secret, server.name);
      values.set(name, secret.value);
      variables.set(name, { ...undeclaredVariable(name), ...variables.get(name), secret: true });
      notes.warn('secret/literal', `The credential in ${slotName(slot)} becomes \${${name}}.`, slotPath(slot));
      written += `${text.slice(offset, secret.start)}\${${name}}`;
      offset = secret.end;
    }
    return parseManifestText(written + text.slice(offset)).template;
  });
  draft.server = { ...server, launch };
}

/** `YOUR_API_KEY` invites people to type their key into the manifest. */
function forStandIn(value: Template, slot: Slot, { server, notes }: Draft, namer: VariableNamer): Template | undefined {
  const { field, key } = slot;
  const [, scheme = '', text = ''] = /^(Bearer )?(.*)$/s.exec(plainText(value) ?? '') ?? [];
  if (typeof key !== 'string' || !secretKind(key) || !/your|here$|^<|x{4}/i.test(text) || !isDummy(text)) return;
  const variable = field === 'env' && VARIABLE_NAME.test(key) ? key : toVariableName(`${server.name} token`);
  const name = namer(`${server.name}\0${key}`, { variable, generic: false }, server.name);
  notes.warn(
    'import/stand-in',
    `${slotName(slot)} only stands in for a value, and becomes \${${name}}.`,
    slotPath(slot),
  );
  return [...literal(scheme), variablePart(name)];
}

function setsOf<Value>(pairs: readonly (readonly [string, Value])[]): Map<string, Set<Value>> {
  const sets = new Map<string, Set<Value>>();
  for (const [key, value] of pairs) sets.set(key, (sets.get(key) ?? new Set<Value>()).add(value));
  return sets;
}
