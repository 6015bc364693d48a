// Literal credentials become variables, so that no value enters the manifest.
import { slotPath } from '../compile/compiled.js';
import type { Server, Variable } from '../manifest/manifest.js';
import { undeclaredVariable } from '../manifest/read-variables.js';
import { findSecrets, type SecretFinding } from '../secrets/detect.js';
import { isDummy } from '../secrets/dummy.js';
import { secretKind, toVariableName } from '../secrets/names.js';
import { type VariableNamer, variableNamer } from '../secrets/variable-namer.js';
import { type Launch, mapLaunch, referencesOf, type Slot, slotName, valuesOf } from '../template/launch.js';
import { parseManifestText, printManifestText } from '../template/manifest-text.js';
import { literal, plainText, type Template, VARIABLE_NAME, variablePart } from '../template/parts.js';
import type { Draft } from './draft.js';

export interface Names {
  /** The servers that the manifest has already. */
  readonly servers: readonly Server[];
  readonly variables: ReadonlyMap<string, Variable>;
  /** The values that a name has now, in the environment and in the store. */
  valuesOf(name: string): readonly string[];
}

interface Found {
  readonly draft: Draft;
  readonly texts: Launch<string>;
  readonly secrets: readonly (SecretFinding & { readonly value: string })[];
}

/** Gives the values by the names of their variables. Every launch must be one that the manifest can spell. */
export function extractCredentials(drafts: readonly Draft[], names: Names): Map<string, string> {
  const all = drafts.map(credentialsIn);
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
    const { template } = parseManifestText(written + text.slice(offset));
    return forStandIn(template, slot, draft) ?? template;
  });
  draft.server = { ...server, launch };
}

/** `YOUR_API_KEY` invites people to type their key into the manifest. */
function forStandIn(value: Template, slot: Slot, { server, notes }: Draft): Template | undefined {
  const { field, key } = slot;
  const [, scheme = '', text = ''] = /^(Bearer )?(.*)$/s.exec(plainText(value) ?? '') ?? [];
  if (typeof key !== 'string' || !secretKind(key) || !/your|here$|^<|x{4}/i.test(text) || !isDummy(text)) return;
  const name = field === 'env' && VARIABLE_NAME.test(key) ? key : toVariableName(`${server.name} token`);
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
