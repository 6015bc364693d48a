import type { KeyPath } from '../documents/json-value.js';
import type { Template, VariablePart } from './parts.js';

export type Transport = 'http' | 'sse' | 'ws';
export type Field = 'command' | 'args' | 'env' | 'cwd' | 'url' | 'headers';

export interface LocalLaunch<Value = Template> {
  readonly kind: 'local';
  readonly command: Value;
  readonly args: readonly Value[];
  readonly env: ReadonlyMap<string, Value>;
  readonly cwd?: Value;
}

export interface RemoteLaunch<Value = Template> {
  readonly kind: 'remote';
  readonly transport: Transport;
  readonly url: Value;
  readonly headers: ReadonlyMap<string, Value>;
  readonly oauth: boolean;
}

/** How a server is started or reached. `Launch<string>` is one with every placeholder resolved. */
export type Launch<Value = Template> = LocalLaunch<Value> | RemoteLaunch<Value>;

/** One value of a launch: `key` is the index in `args`, or the name in `env` and `headers`. */
export interface Slot {
  readonly field: Field;
  readonly key?: string | number;
}

/** Where a variable's value comes from. */
export type Source =
  | { readonly from: 'env' | 'prompt' | 'store' }
  | { readonly from: 'file'; readonly path: Template }
  | { readonly from: 'command'; readonly run: readonly string[] };

export function mapLaunch<From, To>(launch: Launch<From>, convert: (value: From, slot: Slot) => To): Launch<To> {
  const mapNamed = (field: Field, named: ReadonlyMap<string, From>): Map<string, To> => {
    const converted = new Map<string, To>();
    for (const [key, value] of named) converted.set(key, convert(value, { field, key }));
    return converted;
  };
  if (launch.kind === 'remote') {
    return { ...launch, url: convert(launch.url, { field: 'url' }), headers: mapNamed('headers', launch.headers) };
  }
  const local: LocalLaunch<To> = {
    kind: 'local',
    command: convert(launch.command, { field: 'command' }),
    args: launch.args.map((value, key) => convert(value, { field: 'args', key })),
    env: mapNamed('env', launch.env),
  };
  return launch.cwd === undefined ? local : { ...local, cwd: convert(launch.cwd, { field: 'cwd' }) };
}

export function valuesOf<Value>(launch: Launch<Value>): { readonly slot: Slot; readonly value: Value }[] {
  const values: { slot: Slot; value: Value }[] = [];
  if (launch.kind === 'remote') {
    values.push({ slot: { field: 'url' }, value: launch.url });
    for (const [key, value] of launch.headers) values.push({ slot: { field: 'headers', key }, value });
    return values;
  }
  values.push({ slot: { field: 'command' }, value: launch.command });
  for (const [key, value] of launch.args.entries()) values.push({ slot: { field: 'args', key }, value });
  for (const [key, value] of launch.env) values.push({ slot: { field: 'env', key }, value });
  if (launch.cwd !== undefined) values.push({ slot: { field: 'cwd' }, value: launch.cwd });
  return values;
}

export function referencesOf(launch: Launch): { readonly slot: Slot; readonly variable: VariablePart }[] {
  const references: { slot: Slot; variable: VariablePart }[] = [];
  for (const { slot, value } of valuesOf(launch)) {
    for (const part of value) if (part.kind === 'variable') references.push({ slot, variable: part });
  }
  return references;
}

export function variableNames(launch: Launch): string[] {
  return [...new Set(referencesOf(launch).map(({ variable }) => variable.name))];
}

/** As in messages: `command`, `args[2]`, `env.API_KEY`. */
export function slotName({ field, key }: Slot): string {
  if (key === undefined) return field;
  return typeof key === 'number' ? `${field}[${key}]` : `${field}.${key}`;
}

/** The keys that lead to a slot from a server's declaration. */
export function slotPath({ field, key }: Slot): KeyPath {
  return key === undefined ? [field] : [field, key];
}
