// The default probe: the host is modelled from the matrix; the recorder, the launcher and the disk are real.

import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { Failure } from '../../core/diagnostics/failure.js';
import type { Document } from '../../core/documents/document.js';
import type { ConfigEntry } from '../../core/host-config/identify.js';
import { keepsToItself } from '../../core/host-config/inheritance.js';
import { type Delivery, deliver } from '../../core/host-config/model.js';
import { readEntry } from '../../core/host-config/read-entry.js';
import type { Invocation } from '../../core/invocation/invocation.js';
import { type Lookup, resolveInvocation } from '../../core/invocation/resolve.js';
import { type Launch, type LocalLaunch, mapLaunch } from '../../core/template/launch.js';
import { isSendable } from '../launch/endpoint.js';
import { findProjectRoot } from '../launch/project-root.js';
import { type Comparison, compare, type Loss } from './compare.js';
import { type Declared, declaredIn, type Reading, wantedIn } from './declared.js';
import { recordNative, recordThroughLauncher } from './record.js';
import { declaredForLauncher, invocationOf, lookupWith, withEmptyDefaults } from './through-launcher.js';

/** One entry, as one host reads it. */
export interface Subject extends Reading {
  readonly document: Document;
  readonly entry: ConfigEntry;
  /** Why the host would not start it. */
  readonly rejection: string | undefined;
}

/** Something that keeps the server from starting although its values arrive. */
export type Obstruction = 'command' | 'launcher' | 'cwd' | 'url' | 'headers';

export interface Probed {
  readonly subject: Subject;
  /** The entry's own values. */
  readonly outer: readonly Declared[];
  /** The server's values: for a launcher entry, those in its arguments. */
  readonly declared: readonly Declared[];
  readonly invocation?: Invocation | undefined;
  readonly delivery: Delivery | undefined;
  readonly losses: readonly Loss[];
  readonly comparisons: readonly Comparison[];
  readonly notStarted?: string | undefined;
  readonly obstructions: readonly Obstruction[];
}

type Outcome = Pick<Probed, 'declared' | 'invocation' | 'losses' | 'obstructions'> & {
  /** What arrived, or why nothing did. */
  readonly received: Launch<string> | string;
};

export async function probeModelled(subject: Subject): Promise<Probed> {
  const { host, entry, rejection } = subject;
  const outer = declaredIn(subject, entry.value);
  const delivery = deliver(host, entry.value);
  const plain = { declared: outer, losses: delivery?.hazards ?? [], obstructions: [] };
  let outcome: Outcome = { ...plain, received: 'the entry has neither a command nor a URL' };
  try {
    if (delivery) outcome = await follow(subject, outer, delivery);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    outcome = { ...plain, received: `the launcher stops: ${thrown.message.replace(/\.$/, '')}` };
  }
  const { received, ...found } = outcome;
  const notStarted = rejection ?? delivery?.failure ?? (typeof received === 'string' ? received : undefined);
  const launch = notStarted || typeof received === 'string' ? undefined : received;
  const comparisons = compare(found.declared, {
    launch,
    losses: found.losses,
    modelled: true,
    launched: found.invocation !== undefined,
    variables: host.variables,
  });
  // Where a placeholder fails, that is the cause. Where its value is not known, neither is the result.
  const obstructions = found.obstructions.filter((field) =>
    comparisons.every(({ slot, status }) => slot.field !== field || status === 'clean'),
  );
  return { subject, outer, delivery, comparisons, notStarted, ...found, obstructions };
}

async function follow({ host, entry }: Subject, outer: readonly Declared[], delivery: Delivery): Promise<Outcome> {
  const { launch, hazards, searchPath } = delivery;
  if (launch.kind === 'remote') {
    return { declared: outer, losses: hazards, obstructions: obstructionsOf(launch, ''), received: launch };
  }
  const { machine, launchFolder } = host.context;
  const cwd = isFolder(launch.cwd) ? (launch.cwd as string) : launchFolder;
  const obstructions = obstructionsOf(launch, searchPath);
  const invocation = invocationOf(launch);
  if (!invocation) {
    const recorded = await recordNative({ ...launch, cwd }, machine.env);
    const received = typeof recorded === 'string' ? recorded : { ...recorded, cwd: launch.cwd };
    const wanted = wantedIn(host, outer, launch.env);
    const losses = [...hazards, ...notPassedOn(host, wanted, launch.env)];
    return { declared: [...outer, ...wanted], losses, obstructions, received };
  }

  // The host fills in the folders. The rest is declared as it stands in the file.
  const written = readEntry(host.target.harness, entry.value).launch;
  const asWritten = written && invocationOf(mapLaunch(written, ({ text }) => text));
  const own = declaredForLauncher(host, { ...invocation, launch: (asWritten ?? invocation).launch }, outer, cwd);
  const declared = [...own, ...wantedIn(host, own, launch.env)];
  const inner = declared.flatMap(({ slot, pieces }) =>
    hazards
      .filter(
        ({ variable }) =>
          variable && pieces.some((piece) => piece.variable === variable && !invocation.sources.has(variable)),
      )
      .map((hazard) => ({ ...hazard, slot })),
  );
  const passedThrough = hazards.filter(({ slot, variable }) => slot.field === 'env' && !variable);
  const losses = [
    ...inner,
    ...passedThrough,
    ...notPassedOn(host, declared, launch.env, invocation),
    ...withoutProgram(host, own, { ...launch, cwd }, invocation),
  ];
  const [first = ''] = launch.args;
  const copyIsGone = first !== 'run' && !fs.existsSync(path.resolve(cwd, first));
  return {
    declared,
    invocation,
    losses,
    obstructions: [
      ...(copyIsGone ? ['command' as const] : obstructions).map((kind) => (kind === 'command' ? 'launcher' : kind)),
      ...launchedObstructions(host, invocation, { ...launch, cwd }),
    ],
    received: await recordThroughLauncher({ ...launch, cwd }, invocation, machine.env),
  };
}

/** The variables that the host has, that a wrapper or the launcher takes from the environment, and that `env` lacks. */
function notPassedOn(
  host: Subject['host'],
  declared: readonly Declared[],
  env: ReadonlyMap<string, string>,
  invocation?: Invocation,
): Loss[] {
  return declared.flatMap(({ slot, pieces }) =>
    pieces.flatMap(({ variable }): Loss[] => {
      if (!variable || invocation?.sources.has(variable) || !host.variables.has(variable) || env.get(variable))
        return [];
      return [{ kind: keepsToItself(host.target.harness, variable) ? 'withheld' : 'not-inherited', slot, variable }];
    }),
  );
}

/** The variables with no default whose `from: command` program the launcher would not find. */
function withoutProgram(
  host: Subject['host'],
  declared: readonly Declared[],
  outer: LocalLaunch<string> & { cwd: string },
  invocation: Invocation,
): Loss[] {
  const searchPath = pathOf(lookupWith(host, invocation, outer.env, outer.cwd));
  return declared.flatMap(({ slot, pieces }) =>
    pieces.flatMap(({ kind, variable = '', fallback }): Loss[] => {
      const source = invocation.sources.get(variable);
      if (kind !== 'command' || source?.from !== 'command' || fallback !== undefined) return [];
      const cwd = findProjectRoot(invocation, outer.cwd) ?? outer.cwd;
      const found = findCommand({ ...outer, command: source.run[0] ?? '', cwd }, searchPath);
      return found ? [] : [{ kind: 'no-program', slot, variable }];
    }),
  );
}

function pathOf({ machine: { env } }: Lookup): string {
  return env.PATH ?? env.Path ?? '/usr/bin:/bin';
}

function launchedObstructions(
  host: Subject['host'],
  invocation: Invocation,
  { env, cwd = '.' }: LocalLaunch<string>,
): Obstruction[] {
  const lookup = lookupWith(host, invocation, env, cwd);
  const resolution = resolveInvocation({ ...invocation, launch: withEmptyDefaults(invocation.launch) }, lookup);
  if (!resolution.ok) return [];
  const { launch } = resolution;
  if (launch.kind === 'remote') return obstructionsOf(launch, '');
  return obstructionsOf({ cwd, ...launch }, launch.env.get('PATH') ?? pathOf(lookup));
}

function obstructionsOf(launch: Launch<string>, searchPath: string): Obstruction[] {
  if (launch.kind === 'remote') {
    if (!/^(?:http|ws)s?:/i.test(launch.url) || !URL.canParse(launch.url)) return ['url'];
    return [...launch.headers].every(isSendable) ? [] : ['headers'];
  }
  if (!isFolder(launch.cwd)) return ['cwd'];
  return findCommand(launch, searchPath) ? [] : ['command'];
}

export function findCommand({ command, cwd = '.' }: LocalLaunch<string>, searchPath: string): string | undefined {
  const folders = searchPath.split(path.delimiter).map((folder) => path.resolve(cwd, folder));
  const named = path.basename(command) === command ? command : path.resolve(cwd, command);
  return which.sync(named, { path: folders.join(path.delimiter), nothrow: true }) ?? undefined;
}

function isFolder(folder: string | undefined): boolean {
  return folder !== undefined && fs.existsSync(`${folder}/.`);
}
