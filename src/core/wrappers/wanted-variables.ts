import { isSecretName } from '../secrets/names.js';
import { envOptions, readDockerRun } from './container.js';
import { expandersOf } from './expanders.js';

/** A variable that a wrapper takes from its own environment, as the word at `index` says. */
export interface Wanted {
  readonly name: string;
  readonly index: number;
  readonly by: 'docker' | 'mcp-remote' | 'shell';
}

/** A script that may set variables itself. */
const SETS_VARIABLES = /(?:^|[\s;&(])(?:source|eval|export|read|\.)\s/;

export function* variablesWantedBy(words: readonly string[]): Iterable<Wanted> {
  const run = readDockerRun(words);
  for (const { value = '', index } of run ? envOptions(run) : [])
    if (/^[A-Za-z_]\w*$/.test(value)) yield { name: value, index, by: 'docker' };
  for (const [index, by] of expandersOf(words).entries()) {
    const word = words[index] ?? '';
    if (by === 'mcp-remote') {
      for (const [, name = ''] of word.matchAll(/\$\{([A-Za-z_]\w{0,255})\}/g)) yield { name, index, by };
    }
    // A shell that is not the command, or that reads a profile, has an environment that cannot be known.
    if (by !== 'shell' || index !== 2 || words[1] !== '-c' || SETS_VARIABLES.test(word)) continue;
    const assigned = new Set(word.match(/\b\w{1,256}(?==)/g));
    for (const [, braced, name = braced ?? ''] of word.matchAll(/\$(?:\{(\w{1,256})\}|(\w{1,256}))/g))
      if (isSecretName(name) && !assigned.has(name)) yield { name, index, by };
  }
}
