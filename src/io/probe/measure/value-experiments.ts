// Experiments on what becomes of values: placeholders, inheritance and withheld names.

import path from 'node:path';
import { spellVariable } from '../../../core/host-config/host-text.js';
import { pathsOf } from '../../../core/matrix/locate.js';
import type { Target } from '../../../core/matrix/target.js';
import type { Bench, Experiment, Specimen } from './specimen.js';

const SPELLINGS = ['${NAME}', '$NAME', '${env:NAME}', '{env:NAME}'];
const spelled = (name: string): string[] => SPELLINGS.map((spelling) => spelling.replace('NAME', () => name));

const SAMPLES = [
  ...spelled('MEASURE_SET'),
  ...spelled('MEASURE_UNSET'),
  '%MEASURE_SET%',
  '${MEASURE_SET:-default}',
  '${MEASURE_UNSET:-default}',
  '${MEASURE_EMPTY:-default}',
  '${MEASURE_UNSET:-${MEASURE_SET}}',
  '${MEASURE_OWN}',
  '${measure.other}',
  '${userHome}',
  '${workspaceFolder}',
  '{file:~/measure.txt}',
  '${file:~/measure.txt}',
  '~/measure',
  'MEASURE_SET',
];

/** Names that are tried on every host, so that a claim which the matrix lacks shows too. */
const CREDENTIAL_NAMES = ['ANTHROPIC_API_KEY', 'GH_TOKEN', 'GITHUB_TOKEN', 'NPM_TOKEN', 'OPENAI_API_KEY'];
const LOADER_KEYS = ['NODE_OPTIONS', 'PYTHONPATH', 'LD_LIBRARY_PATH'];
const INHERITED_NAMES = ['MEASURE_SET', 'MEASURE_TOKEN', 'DATABASE_URL', 'USER', 'LOGNAME', 'LANG', 'TZ'];

const numbered = (prefix: string, texts: readonly string[]): Map<string, string> =>
  new Map(texts.map((text, index) => [`${prefix}${index}`, text]));
const markers = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `value-of-${name.toLowerCase()}`]));

/** The texts in each field that holds many. */
function inEveryField(bench: Bench, claim: string, texts: readonly string[], details = {}): Specimen[] {
  const env = numbered('SAMPLE_', texts);
  const local = bench.local(claim, 'a local server', { args: texts, env: env.set('MEASURE_OWN', 'own'), ...details });
  if (!bench.target.harness.entry.http) return [local];
  return [
    local,
    bench.remote(claim, 'headers', { headers: numbered('x-sample-', texts), ...details }),
    bench.remote(claim, 'a URL', { query: texts.join('&'), ...details }),
  ];
}

export function placeholders(bench: Bench, targets: readonly Target[]): Experiment {
  const { stage } = bench;
  const { entry } = bench.target.harness;
  const cwdKey = entry.stdio.cwd ?? 'cwd';
  const specimens = [
    ...targets.flatMap((target) => inEveryField(bench, 'placeholders', SAMPLES, { target })),
    ...spelled('MEASURE_NODE').map((command) => bench.local('placeholders', `the command ${command}`, { command })),
    bench.local('entry.stdio.cwd', 'a folder', { keys: { [cwdKey]: stage.machine.home } }),
    ...[...spelled('MEASURE_FOLDER'), '~/folder'].map((cwd) => bench.local('placeholders', `the cwd ${cwd}`, { cwd })),
  ];
  const origin = spellVariable(bench.target, 'url', 'MEASURE_ORIGIN');
  const port = spellVariable(bench.target, 'url', 'MEASURE_PORT');
  if (origin) {
    specimens.push(bench.remote('url.beforeExpansion', 'a reference for the origin', { origin }));
    specimens.push(
      bench.remote('url.beforeExpansion', 'a reference for the port', { origin: `http://127.0.0.1:${port}` }),
    );
  }
  const folder = path.join(stage.machine.home, 'folder');
  const variables = {
    MEASURE_SET: 'set',
    MEASURE_EMPTY: '',
    MEASURE_NODE: process.execPath,
    MEASURE_FOLDER: folder,
    MEASURE_ORIGIN: stage.origin,
    MEASURE_PORT: new URL(stage.origin).port,
  };
  const files = [stage.machine.home, folder].map((each) => ({
    path: path.join(each, 'measure.txt'),
    content: 'filed\n',
  }));
  return { specimens, variables, files };
}

export function environment(bench: Bench): Experiment {
  const { stage, target } = bench;
  const { entry, environment: facts } = target.harness;
  const inherits = [...new Set([...INHERITED_NAMES, ...facts.allows])].filter((name) => !/^PATH$|CERT/.test(name));
  const names = ['MEASURE_TOKEN', 'MEASURE_UNSET'];
  const specimens = [
    bench.local('environment.inherits', 'no env', { inherits }),
    bench.local('environment.envPath', 'env.PATH', { env: new Map([['PATH', path.dirname(process.execPath)]]) }),
  ];
  if (entry.forwardKey)
    specimens.push(bench.local('entry.forwardKey', 'a list', { forwarded: names, inherits: names }));
  for (const name of entry.bearerKey ? names : [])
    specimens.push(bench.remote('entry.bearerKey', name, { bearer: name }));
  if (entry.headerVariablesKey) {
    specimens.push(
      bench.remote('entry.headerVariablesKey', 'a table', { headerVariables: numbered('x-sample-', names) }),
    );
  }
  return { specimens, variables: markers(inherits.filter((name) => !(name in stage.machine.env))) };
}

/** Each file gets its own run, since a host loads only the first that it finds. */
export function dotenvFile(bench: Bench, file: string): Experiment {
  const reference = spellVariable(bench.target, 'args', 'MEASURE_DOTENV');
  const details = { args: reference ? [reference] : [], forwarded: ['MEASURE_DOTENV'], inherits: ['MEASURE_DOTENV'] };
  return {
    specimens: [bench.local('environment.dotenvFiles', file, details)],
    files: pathsOf({ path: file }, bench.stage).map((each) => ({ path: each, content: 'MEASURE_DOTENV=loaded\n' })),
  };
}

export function withheld(bench: Bench): Experiment {
  const { target } = bench;
  const claims = target.harness.withheld;
  const claimed = claims.flatMap(({ variables }) => variables.map((name) => name.replace('*', 'MEASURE')));
  const names = [...new Set([...CREDENTIAL_NAMES, ...claimed])];
  const references = names.flatMap((name) => spellVariable(target, 'args', name) ?? []);
  const keys = [...LOADER_KEYS, ...claims.flatMap(({ envKeys }) => envKeys)];
  const specimens = [
    ...inEveryField(bench, 'withheld', references),
    bench.local('withheld', 'no env', { inherits: names.filter((name) => !(name in bench.stage.machine.env)) }),
    // Empty, because a loader would act on any other value.
    bench.local('withheld', 'keys of env', { env: new Map(keys.map((key) => [key, ''])) }),
  ];
  return { specimens, variables: markers(names) };
}

/** Each list gets a run of its own: a quote can break a whole file. */
export const AWKWARD_VALUES = [['pa$word', 'a${MEASURE_SET}b', 'C:\\new', "it's (a) 100%; b=c"], ['a"b']];

export function awkwardValues(bench: Bench, values: readonly string[]): Experiment {
  const variables = numbered('MEASURE_VALUE_', values);
  const references = [...variables.keys()].flatMap((name) => spellVariable(bench.target, 'args', name) ?? []);
  const specimens = references.length > 0 ? inEveryField(bench, 'placeholders', references).slice(0, 2) : [];
  return { specimens, variables: { MEASURE_SET: 'set', ...Object.fromEntries(variables) } };
}
