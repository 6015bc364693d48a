// Which files `repair` reads.

import path from 'node:path';
import { type Diagnostic, error } from '../../core/diagnostics/diagnostic.js';
import { stopAtLimits } from '../../core/diagnostics/failure.js';
import type { IdentifyOptions } from '../../core/host-config/identify.js';
import { loadedFiles, targetsAt } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { manifestScope } from '../../core/matrix/scope.js';
import { demandTargetName, resolveTarget, type TargetName } from '../../core/matrix/target.js';
import { type ConfigFile, readConfigFile } from '../../features/repair/find-in-file.js';
import { fileFailure } from '../../io/files/file-failure.js';
import { readText } from '../../io/files/read-text.js';
import { realPath } from '../../io/files/write-text.js';
import { discoverFiles } from '../../io/workspace/discover.js';
import { isInside, leavesProject, type Project, shownAs } from '../../io/workspace/project.js';

export interface FilesToRepair {
  /** By absolute path. */
  readonly configs: ReadonlyMap<string, ConfigFile>;
  readonly refusals: readonly Diagnostic[];
}

export function namedHost(text: string | undefined, matrix: Matrix): TargetName | undefined {
  return text === undefined ? undefined : demandTargetName(matrix, text, 'target/unknown');
}

/** The named files, else those of the named host, else the manifest and the project's host files. */
export function filesToRepair(project: Project, named: readonly string[], options: IdentifyOptions): FilesToRepair {
  const paths = named.length > 0 ? named.map((file) => path.resolve(project.cwd, file)) : usualFiles(project, options);
  const configs = new Map<string, ConfigFile>();
  const refusals: Diagnostic[] = [];
  const seen = new Set<string>();
  for (const file of paths) {
    const config = readForRepair(project, file, options);
    if (escapes(project, file, options.matrix)) {
      const message =
        'This path links out of the project, so it is left alone. To repair the file there, name its real path.';
      refusals.push(error('file/outside-project', message, { file: config.file }));
    } else if (!seen.has(realPath(file))) {
      seen.add(realPath(file));
      configs.set(file, config);
    }
  }
  return { configs, refusals };
}

export function readForRepair(project: Project, file: string, options: IdentifyOptions): ConfigFile {
  const shown = shownAs(project, file);
  const text = readText(file, shown);
  if (text === undefined) throw fileFailure('read', shown, { code: 'ENOENT' });
  const config = readConfigFile(shown, text, { ...options, path: file, site: project });
  stopAtLimits(config.problems);
  return config;
}

/** A user's own files may be links to anywhere. A project's come from whoever wrote the repository. */
function escapes(project: Project, file: string, matrix: Matrix): boolean {
  if (project.global || !isInside(project.root, file) || !leavesProject(project, file)) return false;
  return !targetsAt(matrix, file, project).some(
    (target) => target.scope.personal && loadedFiles(target, project).includes(file),
  );
}

function usualFiles(project: Project, { matrix, host }: IdentifyOptions): string[] {
  const target = host && resolveTarget(matrix, host, project.global);
  if (host) return target ? loadedFiles(target, project) : [];
  const found = discoverFiles(matrix, project, [manifestScope(project.global)]).map(({ file }) => file);
  return project.hasManifest ? [project.manifestFile, ...found] : found;
}
