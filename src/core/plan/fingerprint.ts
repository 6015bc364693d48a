// An entry's managed fields in canonical form, so that a host's reformatting and its own keys do not count as edits.
import { isList, isObject, type Json, type JsonObject, member, sameJson } from '../documents/json-value.js';
import { declaredKind, launchKeys } from '../host-config/read-entry.js';
import type { Harness } from '../matrix/schema.js';
import type { Claim } from './claim.js';

/** SHA-256 of a text, from whoever has one. */
export type Digest = (text: string) => string;

/** The keys of an entry that are not part of its launch. */
export function settingKeys(entry: Json, harness: Harness): string[] {
  const launch = launchKeys(harness.entry);
  return Object.keys(isObject(entry) ? entry : {}).filter((key) => !launch.includes(key));
}

/** The launch and the named settings. What hosts add without changing the meaning is left out. */
export function managedFields(entry: Json, harness: Harness, settings: readonly string[] = []): Json {
  if (!isObject(entry)) return entry;
  const launch = launchKeys(harness.entry);
  const fields: [string, Json][] = [];
  for (const [key, value] of Object.entries(entry)) {
    if (key === harness.entry.typeKey) {
      const kind = typeof value === 'string' ? (declaredKind(harness.entry, value) ?? value) : value;
      if (kind !== 'stdio') fields.push([key, kind]);
    } else if (launch.includes(key) ? !isHollow(value) : settings.includes(key)) fields.push([key, value]);
  }
  return Object.fromEntries(fields);
}

function isHollow(value: Json): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0;
}

export function claimOn(entry: Json, harness: Harness, digest: Digest): Claim {
  const keys = settingKeys(entry, harness).sort();
  const hash = hashOf(managedFields(entry, harness, keys), digest);
  return keys.length > 0 ? { hash, keys } : { hash };
}

export function matchingClaim(
  entry: Json,
  claims: readonly Claim[],
  harness: Harness,
  digest: Digest,
): Claim | undefined {
  return claims.find(({ hash, keys }) => hash === hashOf(managedFields(entry, harness, keys), digest));
}

export function hashOf(value: Json, digest: Digest): string {
  return `sha256:${digest(canonical(value))}`;
}

function canonical(value: Json): string {
  if (isList(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key] ?? null)}`).join(',')}}`;
}

/** The names of the fields in which two entries differ, as in `command` or `env.API_KEY`. Never their values. */
export function differingFields(a: Json, b: Json): string[] {
  if (!isObject(a) || !isObject(b)) return ['the whole entry'];
  return differingKeys(a, b).flatMap((key) => {
    const [left = {}, right = {}] = [member(a, key), member(b, key)];
    const inner = isObject(left) && isObject(right) ? differingKeys(left, right) : [];
    return inner.length > 0 ? inner.map((name) => `${key}.${name}`) : key;
  });
}

function differingKeys(a: JsonObject, b: JsonObject): string[] {
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].filter((key) => !sameJson(member(a, key), member(b, key)));
}
