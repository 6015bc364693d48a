import { NOTATIONS } from '../../../core/host-config/notation.js';
import { usualPath } from '../../../core/matrix/locate.js';
import type { Harness } from '../../../core/matrix/schema.js';
import { type Target, targetsOf } from '../../../core/matrix/target.js';
import {
  DOUBTFUL_ENTRIES,
  doubtfulEntries,
  entryShapes,
  fileRule,
  fromSubfolder,
  notation,
  scopeClash,
} from './file-experiments.js';
import type { Bench, Experiment } from './specimen.js';
import { AWKWARD_VALUES, awkwardValues, dotenvFile, environment, placeholders, withheld } from './value-experiments.js';

/** Makes an experiment once its sandbox exists. */
export type Design = (bench: Bench) => Experiment;

/** Each design gets one run of the host. Experiments share a run wherever one cannot spoil another. */
export function planRuns(harness: Harness): Design[] {
  const targets = targetsOf(harness);
  const user = targets.find(({ scope }) => scope.global);
  const doubts = harness.loading.badEntry === 'skipped' ? [DOUBTFUL_ENTRIES] : DOUBTFUL_ENTRIES.map((each) => [each]);
  const dotenvFiles = new Set(['.env', ...harness.environment.dotenvFiles]);
  return [
    (bench) => together(placeholders(bench, targets), entryShapes(bench)),
    (bench) => together(environment(bench), ...(user ? [scopeClash(bench, user)] : [])),
    (bench) => fromSubfolder(bench, targets),
    withheld,
    ...AWKWARD_VALUES.map((values) => (bench: Bench) => awkwardValues(bench, values)),
    ...[...dotenvFiles].map((file) => (bench: Bench) => dotenvFile(bench, file)),
    ...doubts.map((each) => (bench: Bench) => doubtfulEntries(bench, each)),
    ...targets.flatMap(fileDesigns),
  ];
}

function fileDesigns(target: Target): Design[] {
  const { facts, harness, scope } = target;
  // A scope that lives in another's file adds nothing about that file.
  if (scope.personal && !scope.global && harness.scopes.user?.files[0]?.path === facts.files[0]?.path) return [];
  const accepted = NOTATIONS.filter((name) => facts[name] === true);
  const rejected = NOTATIONS.filter((name) => facts[name] === false).map((name) => [name]);
  const usual = usualPath(target);
  const rules = [...facts.files, ...facts.alsoReads].filter(({ path }) => path !== usual);
  return [
    ...[accepted, ...rejected]
      .filter((names) => names.length > 0)
      .map((names) => (bench: Bench) => notation(bench, target, names)),
    ...rules.map((rule) => (bench: Bench) => fileRule(bench, target, rule)),
  ];
}

function together(...experiments: Experiment[]): Experiment {
  return {
    specimens: experiments.flatMap(({ specimens }) => specimens),
    variables: Object.fromEntries(experiments.flatMap(({ variables }) => Object.entries(variables ?? {}))),
    files: experiments.flatMap(({ files }) => files ?? []),
  };
}
