import { type Diagnostic, error, Failure } from '../core/diagnostics/diagnostic.js';
import { demandTargetName, findHarness, type Harness, MATRIX, type Target, targetsOf } from '../core/matrix/target.js';
import { driveHost, findHost, hostVersion, type InstalledHost } from '../io/probe/drive-host.js';
import { inParallel } from '../io/probe/in-parallel.js';
import { judge, type Observation } from '../io/probe/measure/judge.js';
import { type Design, planRuns } from '../io/probe/measure/plan.js';
import { CaseMaker } from '../io/probe/measure/test-case.js';
import { configFile, withScratchFolder } from '../io/probe/sandbox.js';
import { openProject } from '../io/workspace/project.js';
import type { ProjectOptions } from './api.js';

interface MeasureOptions extends ProjectOptions {
  readonly host: string;
  /** By default, the host's program is looked for on PATH. */
  readonly hostProgram?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface MeasureReport {
  readonly host: string;
  readonly installedVersion: string;
  /** The version that the matrix was checked against. */
  readonly pinnedVersion: string;
  /** How many observations were compared with the matrix. */
  readonly observations: number;
  readonly differences: readonly Omit<Observation, 'agrees'>[];
  readonly diagnostics: readonly Diagnostic[];
}

const RUNS_AT_ONCE = 2;

/** Tests an installed host against its claims in the matrix. */
export async function measureHost(options: MeasureOptions): Promise<MeasureReport> {
  const name = demandTargetName(options.host, 'usage/invalid');
  const harness = name.scope ? undefined : findHarness(name.host);
  if (!harness) throw new Failure(error('usage/invalid', 'Name a host with no scope.'));
  return measureHarness(harness, options);
}

export async function measureHarness(harness: Harness, options: MeasureOptions): Promise<MeasureReport> {
  const { onProgress } = options;
  const host = findHost(harness, openProject(options), options.hostProgram);
  if (typeof host === 'string') {
    const drivable = MATRIX.flatMap(({ id, driver }) => (driver ? id : [])).join(', ');
    const advice = harness.driver ? 'Install it, or give --host-program.' : `These can: ${drivable}.`;
    throw new Failure(error('probe/host-skipped', `${host}. ${advice}`));
  }

  return withScratchFolder(async (scratch) => {
    const installedVersion = await hostVersion(host, scratch);
    if (!installedVersion) {
      throw new Failure(error('probe/host-failed', 'This program does not answer --version.', { file: host.program }));
    }
    const designs = planRuns(harness);
    let done = 0;
    const runs = await inParallel(designs, RUNS_AT_ONCE, async (design) => {
      const observed = await runExperiment(host, scratch, design);
      onProgress?.(++done, designs.length);
      return observed;
    });
    const observations = runs.flat();
    const differences = observations.filter(({ agrees }) => !agrees).map(({ agrees: _, ...difference }) => difference);
    const diagnostics = differences.map(({ claim, trial, expected, observed }) => {
      const message = `${claim}: for ${trial}, the matrix predicts ${expected}, but ${harness.name} gave ${observed}.`;
      return error('matrix/differs', message);
    });
    const versions = { installedVersion, pinnedVersion: host.driver.package.version };
    return { host: harness.id, ...versions, observations: observations.length, differences, diagnostics };
  });
}

async function runExperiment(host: InstalledHost, scratch: string, design: Design): Promise<Observation[]> {
  const run = await driveHost(host, scratch, (sandbox) => {
    const experiment = design(new CaseMaker(sandbox, targetsOf(host.harness)[0] as Target));
    const { cases, notations, files = [], variables = {} } = experiment;
    const configs = cases.map(({ name, target, value, file }) => {
      const usual = configFile(sandbox, target, { [name]: value });
      return { ...usual, path: file ?? usual.path, notations };
    });
    return { ...experiment, files: [...files, ...configs], variables, servers: cases.length };
  });
  return judge(run);
}
