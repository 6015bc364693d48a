// Experiments on which files and entries a host accepts.

import path from 'node:path';
import { type Json, type JsonObject, member } from '../../../core/documents/json-value.js';
import type { NotationName } from '../../../core/host-config/notation.js';
import { pathsOf } from '../../../core/matrix/locate.js';
import type { Location } from '../../../core/matrix/schema.js';
import type { Target } from '../../../core/matrix/target.js';
import { mergeJson, recorderRoute } from '../stage.js';
import type { Bench, Experiment, Specimen } from './specimen.js';

/** Sets or removes the type, for a host whose entries have one. */
function typeKeys({ target }: Bench, type: string | undefined): Record<string, string | undefined> {
  const { typeKey } = target.harness.entry;
  return typeKey ? { [typeKey]: type } : {};
}

export function entryShapes(bench: Bench): Experiment {
  const { entry, toggle, names } = bench.target.harness;

  const specimens: Specimen[] = [];
  for (const transport of ['http', 'sse', 'ws'] as const) {
    // Where two transports are written alike, the host tries http first.
    const distinct = transport === 'http' || entry[transport]?.type !== entry.http?.type;
    if (entry[transport] && distinct) specimens.push(bench.remote(`entry.${transport}`, transport, { transport }));
  }
  for (const [type, kind] of Object.entries(entry.otherTypes)) {
    const details = { keys: typeKeys(bench, type), ...(kind !== 'stdio' && { transport: kind }) };
    specimens.push(bench[kind === 'stdio' ? 'local' : 'remote']('entry.otherTypes', type, details));
  }
  for (const key of Object.keys(entry.otherUrlKeys)) {
    const { value, ...specimen } = bench.remote('entry.otherUrlKeys', key);
    specimens.push({ ...specimen, value: { [key]: member(value, entry.http?.url ?? 'url') as Json } });
  }
  for (const key of new Set(['enabled', 'disabled', toggle?.key ?? 'enabled'])) {
    const off = key === toggle?.key ? toggle.off : key === 'disabled';
    if (!entry.otherKeys.includes(key))
      specimens.push(bench.local('toggle', `${key}: ${off}`, { keys: { [key]: off } }));
  }
  for (const name of [...names.reserved, 'with space', 'with.dot'])
    specimens.push(bench.local('names', name, { name }));
  return { specimens };
}

type Doubt = (bench: Bench) => Specimen | undefined;

/** Entries that may be invalid. Where one of those costs the whole file, each needs a run of its own. */
export const DOUBTFUL_ENTRIES: readonly Doubt[] = [
  (bench) => bench.local('loading.badEntry', 'no command', { keys: { command: undefined } }),
  (bench) => {
    const keys = typeKeys(bench, undefined);
    return bench.target.harness.entry.http && bench.remote('entry.untypedUrl', 'a URL with no type', { keys });
  },
  (bench) => {
    const { commandAndUrl, http } = bench.target.harness.entry;
    if (!http || commandAndUrl === 'unknown') return undefined;
    const local = bench.local('entry.commandAndUrl', 'a command and a URL');
    return { ...local, value: { ...local.value, [http.url]: bench.stage.origin + recorderRoute(local.id) } };
  },
  (bench) => {
    const { coercesValues, stdio } = bench.target.harness.entry;
    const keys = { [stdio.env]: { SAMPLE: 1 } };
    return coercesValues === 'unknown' ? undefined : bench.local('entry.coercesValues', 'a number in env', { keys });
  },
  (bench) => {
    const [key] = bench.target.harness.entry.fatalKeys;
    return key === undefined ? undefined : bench.remote('entry.fatalKeys', key, { keys: { [key]: 'text' } });
  },
];

export function doubtfulEntries(bench: Bench, doubts: readonly Doubt[]): Experiment {
  const specimens = doubts.flatMap((doubt) => doubt(bench) ?? []);
  const trial = `an entry beside ${specimens.map((each) => each.trial).join(', ')}`;
  return { specimens: specimens.length > 0 ? [...specimens, bench.local('loading.badEntry', trial)] : [] };
}

export function scopeClash(bench: Bench, user: Target): Experiment {
  const { scopeClash: rule } = bench.target.harness.loading;
  if (rule === 'unknown' || user === bench.target) return { specimens: [] };
  const make = (target: Target, key: string): Specimen =>
    bench.local('loading.scopeClash', `one name in two scopes, at ${target.scope.name} scope`, {
      target,
      name: 'clash',
      env: new Map([[key, 'set']]),
      inherits: ['FROM_USER'],
    });
  const [hidden, winner] = [make(user, 'FROM_USER'), make(bench.target, 'FROM_PROJECT')];
  const effective = rule === 'replace' ? winner.value : (mergeJson(hidden.value, winner.value) as JsonObject);
  const neverStarts: Specimen = { ...hidden, starts: 'never' };
  return { specimens: [neverStarts, { ...winner, effective }] };
}

export function notation(bench: Bench, target: Target, notations: readonly NotationName[]): Experiment {
  const claim = `scopes.${target.scope.name}.${notations.join(', ')}`;
  return { specimens: [bench.local(claim, 'a file with that', { target })], notations };
}

export function fromSubfolder(bench: Bench, targets: readonly Target[]): Experiment {
  const specimens = targets.map((target) => {
    const starts = target.facts.startsIn === 'launch-folder' ? undefined : 'maybe';
    return bench.local(`scopes.${target.scope.name}.startsIn`, 'a start in a subfolder', { target, starts });
  });
  return { specimens, launchFolder: path.join(bench.stage.root, 'subfolder') };
}

export function fileRule(bench: Bench, target: Target, rule: Location): Experiment {
  const { stage } = bench;
  const [, variable, rest] = /^\{env:(\w+)\}(.*)$/.exec(rule.path) ?? [];
  const variables = variable ? { [variable]: path.join(stage.base, rest ? 'elsewhere' : 'elsewhere.json') } : {};
  const machine = { ...stage.machine, env: { ...stage.machine.env, ...variables } };
  const [file] = pathsOf(rule, { ...stage, machine });
  const specimens = file ? [bench.local(`scopes.${target.scope.name}.files`, rule.path, { target, file })] : [];
  // The variable may move the host's record of trusted folders as well.
  const usual = rest && target.facts.files.findLast((each) => each.path.endsWith(rest));
  const from = usual && pathsOf({ path: usual.path.slice(0, -rest.length) }, stage)[0];
  return { specimens, variables, ...(variable && from && { moved: { from, to: variables[variable] ?? '' } }) };
}
