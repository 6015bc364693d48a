import path from 'node:path';
import type { Edit } from '../core/documents/document.js';
import type { Json } from '../core/documents/json-value.js';
import { removeEmptyFolders } from '../io/files/file-lock.js';
import { applyChanges } from '../io/workspace/apply.js';
import { isInside } from '../io/workspace/project.js';
import type { InstallOptions, InstallReport, TargetOptions, UninstallOptions } from './api.js';
import type { Prepared } from './install/prepare.js';
import type { PreparedFile } from './install/prepare-file.js';
import { type InstallSteps, resolveOptions } from './install/resolve-options.js';
import { driftOf, type ReportInputs, summarise } from './install/summarise.js';

/** Applies the manifest. */
export async function install(options: InstallOptions = {}): Promise<InstallReport> {
  const steps = resolveOptions(options, 'install');
  if (!options.check) return options.dryRun ? withDiffs(steps.prepare(), steps.reporting) : carryOut(steps);
  const prepared = steps.prepare();
  const report = options.dryRun ? await withDiffs(prepared, steps.reporting) : summarise(prepared, steps.reporting);
  return { ...report, steps: [], diagnostics: [...report.diagnostics, ...driftOf(prepared, steps.project)] };
}

/** Removes the entries that the manifest owns. */
export async function uninstall(options: UninstallOptions = {}): Promise<InstallReport> {
  const steps = resolveOptions(options, 'uninstall');
  return options.dryRun ? withDiffs(steps.prepare(), steps.reporting) : carryOut(steps);
}

/** What `install` would do, for every target. Writes nothing. */
export async function status(options: TargetOptions = {}): Promise<InstallReport> {
  const { prepare, reporting } = resolveOptions(options, 'install');
  return { ...summarise(prepare(), reporting), steps: [] };
}

function carryOut({ project: { root }, prepare, reporting }: InstallSteps): InstallReport {
  // A file that an abandoned attempt wrote looks unchanged to the next, so its report comes from the one that wrote it.
  const written = new Map<string, PreparedFile>();
  const last = applyChanges(prepare, (file, { files }) => {
    for (const each of files) if (each.change.file === file) written.set(file, each);
  });
  for (const { file, before, after } of last.changes) {
    if (before !== undefined && after === undefined && isInside(root, file))
      removeEmptyFolders(path.dirname(file), root);
  }
  const files = new Map([...last.files.map((each) => [each.change.file, each] as const), ...written]);
  return summarise({ ...last, files: [...files.values()] }, reporting);
}

async function withDiffs(prepared: Prepared, reporting: ReportInputs): Promise<InstallReport> {
  const { redactedDiff } = await import('../core/plan/diff.js');
  return summarise(prepared, reporting, ({ document, change, sections }) =>
    redactedDiff(document.text, change.after ?? '', {
      values: sections.flatMap(({ section, plan }) => [section.path, ...plan.harmless]),
      keysOf: [document.value ?? null, ...sections.flatMap(({ plan }) => plan.edits.flatMap(editKeys))],
    }),
  );
}

function editKeys({ path: keys, value }: Edit): Json[] {
  return [Object.fromEntries(keys.map((key) => [key, null])), value ?? null];
}
