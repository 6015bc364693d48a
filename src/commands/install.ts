import path from 'node:path';
import type { Edit } from '../core/documents/document.js';
import type { Json } from '../core/documents/json-value.js';
import { MATRIX } from '../core/matrix/built-in.js';
import { sameTarget } from '../core/matrix/target.js';
import { removeEmptyFolders } from '../io/files/file-lock.js';
import { applyChanges } from '../io/workspace/apply.js';
import { loadManifest } from '../io/workspace/load.js';
import { personalFacts } from '../io/workspace/personal.js';
import { isInside, openProject } from '../io/workspace/project.js';
import type { Selection } from '../io/workspace/server-maps.js';
import type { InstallReport } from './api/install-report.js';
import type { InstallOptions, TargetOptions, UninstallOptions } from './api/options.js';
import { type Prepared, prepare } from './install/prepare.js';
import type { PreparedFile } from './install/prepare-file.js';
import type { Run } from './install/run.js';
import { driftOf, summarise } from './install/summarise.js';
import { manifestTargets, namedTargets } from './install/targets.js';

/** Applies the manifest. */
export async function install(options: InstallOptions = {}): Promise<InstallReport> {
  const run = startRun(options, installSelection(options));
  if (!options.check) return carryOut(run, options.dryRun);
  const prepared = prepare(run);
  const report = await withDiffs(prepared, run, options.dryRun);
  return { ...report, steps: [], diagnostics: [...report.diagnostics, ...driftOf(prepared, run)] };
}

/** Removes the entries that the manifest owns. */
export async function uninstall(options: UninstallOptions = {}): Promise<InstallReport> {
  const select: Select = (declared, named) => ({
    wanted: named ? declared.filter((target) => !named.some((each) => sameTarget(each, target))) : [],
    only: named,
    removing: true,
  });
  return carryOut(startRun(options, select), options.dryRun);
}

/** What `install` would do, for every target. Writes nothing. */
export async function status(options: TargetOptions = {}): Promise<InstallReport> {
  const run = startRun(options, installSelection({}));
  return { ...summarise(prepare(run), run), steps: [] };
}

type Select = (declared: Selection['wanted'], named: Selection['only'], global: boolean) => Selection;

function installSelection({ check }: InstallOptions): Select {
  return (declared, named, global) => ({
    wanted: [...declared, ...(named ?? [])],
    only: named,
    projectFilesOnly: check && !global,
  });
}

function startRun(options: InstallOptions, select: Select): Run {
  const project = openProject(options);
  const named = options.targets?.length ? namedTargets(options.targets, MATRIX, project.global) : undefined;
  const manifest = loadManifest(project, MATRIX);
  return {
    project,
    matrix: MATRIX,
    manifest,
    personal: personalFacts(project),
    selection: select(manifestTargets(manifest, MATRIX, project.global), named, project.global),
    force: options.force ?? false,
    inlineSecrets: options.inlineSecrets ?? false,
    committedOnly: options.check ?? false,
  };
}

async function carryOut(run: Run, dryRun = false): Promise<InstallReport> {
  if (dryRun) return withDiffs(prepare(run), run, true);
  // A file that an abandoned attempt wrote looks unchanged to the next, so its report comes from the one that wrote it.
  const written = new Map<string, PreparedFile>();
  const last = applyChanges(
    () => prepare(run),
    (file, { files }) => {
      for (const each of files) if (each.change.file === file) written.set(file, each);
    },
  );
  const { root } = run.project;
  for (const { file, before, after } of last.changes) {
    if (before !== undefined && after === undefined && isInside(root, file))
      removeEmptyFolders(path.dirname(file), root);
  }
  const files = new Map([...last.files.map((each) => [each.change.file, each] as const), ...written]);
  return summarise({ ...last, files: [...files.values()] }, run);
}

async function withDiffs(prepared: Prepared, run: Run, wanted = false): Promise<InstallReport> {
  if (!wanted) return summarise(prepared, run);
  const { redactedDiff } = await import('../core/plan/diff.js');
  return summarise(prepared, run, ({ document, change, sections }) =>
    redactedDiff(document.text, change.after ?? '', {
      values: sections.flatMap(({ section, plan }) => [section.path, ...plan.harmless]),
      keysOf: [document.value ?? null, ...sections.flatMap(({ plan }) => plan.edits.flatMap(editKeys))],
    }),
  );
}

function editKeys({ path: keys, value }: Edit): Json[] {
  return [Object.fromEntries(keys.map((key) => [key, null])), value ?? null];
}
