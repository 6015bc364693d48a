import path from 'node:path';
import type { Readers } from '../core/compile/compile-server.js';
import type { Diagnostic } from '../core/diagnostics/diagnostic.js';
import { Failure } from '../core/diagnostics/failure.js';
import { sameJson } from '../core/documents/json-value.js';
import { type ConfigEntry, type IdentifyOptions, projectFolder } from '../core/host-config/identify.js';
import { MATRIX } from '../core/matrix/built-in.js';
import { fileOf, serversPath } from '../core/matrix/locate.js';
import type { Machine } from '../core/matrix/machine.js';
import type { Target } from '../core/matrix/target.js';
import type { Scanned } from '../features/repair/assign-variables.js';
import {
  type ProjectFile,
  type RepairedProject,
  repairProject,
  usableManifest,
} from '../features/repair/repair-project.js';
import { type RepairReport, summarise } from '../features/repair/report.js';
import { scanFiles } from '../features/repair/scan.js';
import { fileSecrets, listSecrets, readSecret, type StoreKind, writeSecrets } from '../io/store/store.js';
import { applyChanges, type FileChange } from '../io/workspace/apply.js';
import { demandWritableManifest } from '../io/workspace/load.js';
import { personalFacts } from '../io/workspace/personal.js';
import { openProject, type Project } from '../io/workspace/project.js';
import type { ProjectOptions } from './api/options.js';
import { manifestTargets } from './install/targets.js';
import { launcherChanges, ownershipChanges } from './repair/changes.js';
import { filesToRepair, namedHost, readForRepair } from './repair/files.js';

export interface RepairOptions extends ProjectOptions {
  /** By default, the manifest and the project's host files. */
  readonly files?: readonly string[];
  /** `HOST` or `HOST:SCOPE`, which reads the files. With no files, its own are repaired. */
  readonly host?: string;
  /** Write nothing, and put a diff in the report. */
  readonly dryRun?: boolean;
  /** Put the values that the environment cannot supply in the secret store. */
  readonly save?: boolean;
  readonly store?: StoreKind;
  /** Replace a value even if this is its only copy. */
  readonly force?: boolean;
}

interface Prepared extends RepairedProject {
  readonly changes: readonly FileChange[];
  /** One for each file that is left unread. */
  readonly refusals: readonly Diagnostic[];
}

/** Replaces the credentials that are written in config files with references. */
export async function repair(options: RepairOptions = {}): Promise<RepairReport> {
  const project = openProject(options);
  const reportOn = (prepared: Prepared, more: Diagnostic[], diffOf?: Parameters<typeof summarise>[1]): RepairReport => {
    const report = summarise(prepared, diffOf);
    return { ...report, diagnostics: [...prepared.refusals, ...report.diagnostics, ...more] };
  };
  if (options.dryRun)
    return reportOn(prepare(project, options), [], (await import('../features/repair/diff.js')).repairDiff);

  const fromStore: Diagnostic[] = [];
  // A file that an abandoned attempt wrote looks clean to the next, so its report comes from the one that wrote it.
  const written = new Map<string, Prepared>();
  const last = applyChanges(
    () => {
      const prepared = prepare(project, options);
      fromStore.push(...saveValues(prepared, project.machine, options.store));
      return prepared;
    },
    (file, prepared) => written.set(file, prepared),
  );
  const files = last.files.map((file) => written.get(file.path)?.files.find((each) => each.path === file.path) ?? file);
  const attempts = [...new Set([...written.values(), last])];
  const assignments = new Map(attempts.flatMap((each) => [...each.assignments]));
  const declaredStored = [...new Set(attempts.flatMap((each) => each.declaredStored))];
  return reportOn({ ...last, files, assignments, declaredStored }, fromStore);
}

function prepare(project: Project, { files = [], host, save, force }: RepairOptions): Prepared {
  const { machine, manifestFile } = project;
  const manifestConfig = project.hasManifest ? readForRepair(project, manifestFile, { matrix: MATRIX }) : undefined;
  const manifest = manifestConfig && usableManifest(manifestConfig, MATRIX);
  const identify: IdentifyOptions = { matrix: MATRIX, host: namedHost(host, MATRIX), prefer: manifest?.targets };
  const { configs, refusals } = filesToRepair(project, files, identify);
  const targets = manifest ? manifestTargets(manifest, MATRIX, project.global) : [];
  const paths = [...configs.keys()];
  const scanned = scanFiles([...configs.values()], machine.env).map((file, index) =>
    inProject(file, paths[index] as string, project, targets),
  );
  const own = manifestConfig && {
    ...inProject({ config: { ...manifestConfig, problems: [] }, secrets: [] }, manifestFile, project, []),
    ...scanned.find((file) => file.path === manifestFile),
  };

  const personal = personalFacts(project);
  const stored = scanned.some(({ secrets }) => secrets.length > 0) ? storedValues(machine) : new Map();
  const others = scanned.filter((file) => file.path !== manifestFile);
  const repaired = repairProject(own, others, { matrix: MATRIX, machine, personal, stored, save, force });
  if (own && own.config.text !== repaired.files[0]?.text) demandWritableManifest(project);
  // In this order, no entry calls a launcher that is not there yet, and no run that is killed loses an entry's owner.
  const changes = [
    ...launcherChanges(repaired.files, project, personal.launcher),
    ...ownershipChanges(repaired.files, project, MATRIX),
    ...repaired.files.map(({ path: file, config, text }) => ({ file, before: config.text, after: text })),
  ];
  const reported = repaired.files.filter((file) => configs.has(file.path) || file.text !== file.config.text);
  return { ...repaired, files: reported, changes, refusals };
}

function inProject(scanned: Scanned, file: string, project: Project, targets: readonly Target[]): ProjectFile {
  const target = scanned.config.host?.target;
  const folder = target?.scope.committed ? projectFolder(target, file) : undefined;
  const here = targets
    .filter((each) => fileOf(each, project) === file)
    .sort((a, b) => (a.harness.id < b.harness.id ? -1 : 1));
  return {
    ...scanned,
    path: file,
    relative: folder && path.relative(folder, file).replaceAll(path.sep, '/'),
    readersOf(entry: ConfigEntry): Readers | undefined {
      const [first, ...rest] = here.filter((each) =>
        sameJson([...serversPath(each, project.repository), entry.name], entry.path),
      );
      return first && [first, ...rest];
    },
  };
}

/** No secret equals this, so a name whose value cannot be read counts as taken. */
const UNREADABLE = '\0';

function storedValues(machine: Machine): Map<string, string> {
  const read = (name: string): string => {
    try {
      return readSecret(machine, name) ?? UNREADABLE;
    } catch (thrown) {
      if (thrown instanceof Failure) return UNREADABLE;
      throw thrown;
    }
  };
  const inFile = fileSecrets(machine);
  return new Map(listSecrets(machine).map(({ name }) => [name, inFile.get(name) || read(name)]));
}

/** Comes before any file changes, and throws if a value cannot be stored. */
function saveValues({ files, assignments }: RepairedProject, machine: Machine, store?: StoreKind): Diagnostic[] {
  const leaving = new Set(files.flatMap(({ replaced }) => replaced.map(({ secret }) => secret.value)));
  const saved = [...assignments].filter(([value, { toSave }]) => toSave && leaving.has(value));
  return writeSecrets(machine, new Map(saved.map(([value, { name }]) => [name, value])), store);
}
