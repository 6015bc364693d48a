// Asks the installed host itself what it delivers, with disguised entries on a stage.

import type { NotationName } from '../../core/host-config/notation.js';
import { decodeInvocation } from '../../core/invocation/decode.js';
import { type Lookup, resolveInvocation, withoutUnexpanded } from '../../core/invocation/resolve.js';
import { fileOf, serversPath } from '../../core/matrix/locate.js';
import type { Machine } from '../../core/matrix/machine.js';
import type { Target } from '../../core/matrix/target.js';
import type { Launch } from '../../core/template/launch.js';
import { type Comparison, compare } from './compare.js';
import { type Disguised, disguise, ORIGIN_VARIABLE } from './disguise.js';
import { driveHost, type HostRun, type InstalledHost, recordedLaunch } from './drive-host.js';
import type { Probed } from './modelled.js';
import { nested } from './stage.js';
import { withEmptyDefaults } from './through-launcher.js';

/** The recorder takes the command's place and starts in the scratch project, so these two stay modelled. */
const staysModelled = ({ slot }: Pick<Comparison, 'slot'>): boolean => slot.field === 'command' || slot.field === 'cwd';

/** The entries are those of one file, at one scope. */
export async function probeRealHost(
  host: InstalledHost,
  scratch: string,
  { target, notations, entries }: { target: Target; notations: readonly NotationName[]; entries: readonly Probed[] },
): Promise<Probed[]> {
  const run = await driveHost(host, scratch, (stage) => {
    const copies = entries.map((each, index) => disguise(each, stage, `s${index}`));
    const names = entries.map(({ subject }) => subject.entry.name.replaceAll('{', '('));
    const servers = Object.fromEntries(copies.map(({ value }, index) => [names[index], value]));
    const config = {
      path: fileOf(target, stage) ?? '',
      content: nested(serversPath(target, stage.root), servers),
      notations,
    };
    const markers = Object.fromEntries(copies.flatMap(({ variables }) => [...variables]));
    const files = [config, ...copies.flatMap((copy) => copy.files)];
    return { copies, files, variables: { ...markers, [ORIGIN_VARIABLE]: stage.origin }, servers: entries.length };
  });

  return entries.map((modelled, index) => {
    const copy = run.scene.copies[index] as Disguised;
    const recorded = recordedLaunch(run, copy.id);
    const launch = recorded && modelled.invocation ? launched(recorded, copy, run.stage.machine) : recorded;
    const arrival = {
      launch,
      losses: modelled.losses,
      modelled: false,
      launched: modelled.invocation !== undefined,
      variables: copy.variables,
    };
    const comparisons = [
      ...modelled.comparisons.filter(staysModelled),
      ...compare(
        copy.declared.filter((each) => !staysModelled(each)),
        arrival,
      ),
    ];
    return { ...modelled, comparisons, notStarted: launch ? undefined : (modelled.notStarted ?? silence(run)) };
  });
}

/** The recorder stood in for the launcher, which would have opened the user's store. */
function launched(recorded: Launch<string>, { stored }: Disguised, machine: Machine): Launch<string> | undefined {
  if (recorded.kind !== 'local') return undefined;
  const decoded = decodeInvocation(recorded.args);
  if (!decoded.ok) return undefined;
  const env = withoutUnexpanded(Object.fromEntries(recorded.env));
  const fromStore = (name: string): string | undefined => stored.get(name);
  const lookup: Lookup = {
    machine: { ...machine, env },
    folder: () => '',
    fromStore,
    fromFile: fromStore,
    fromCommand: fromStore,
  };
  const resolution = resolveInvocation({ ...decoded.value, launch: withEmptyDefaults(decoded.value.launch) }, lookup);
  if (!resolution.ok) return undefined;
  const { launch } = resolution;
  return launch.kind === 'local' ? { ...launch, env: new Map([...recorded.env, ...launch.env]) } : launch;
}

/** The host saw only markers, so what it printed may be shown. */
function silence({ ending, output, processes, requests }: HostRun): string {
  if (processes.size + requests.size > 0) return 'it started other servers of the file, and not this one';
  const lastLine = output.trim().split('\n').at(-1)?.slice(-200);
  return `it started no server, and ${ending}${lastLine ? ` ("${lastLine}")` : ''}`;
}
