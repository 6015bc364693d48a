// The files that an import reads.

import path from 'node:path';
import { type Diagnostic, error, warning } from '../../core/diagnostics/diagnostic.js';
import { Failure } from '../../core/diagnostics/failure.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { manifestScope } from '../../core/matrix/scope.js';
import type { TargetName } from '../../core/matrix/target.js';
import type { Template } from '../../core/template/parts.js';
import type { Source } from '../../features/import/read-source.js';
import { readText } from '../../io/files/read-text.js';
import { realPath } from '../../io/files/write-text.js';
import { parseDotenv } from '../../io/store/dotenv.js';
import { discoverFiles } from '../../io/workspace/discover.js';
import { leavesProject, type Project, shownAs } from '../../io/workspace/project.js';

/** The project's configs, or the user's. A link that leads out of a project may be there to fish for private ones. */
export function findSources(
  project: Project,
  matrix: Matrix,
  host?: TargetName,
): { readonly files: string[]; readonly diagnostics: Diagnostic[] } {
  const found = discoverFiles(matrix, project, [host?.scope ?? manifestScope(project.global)])
    .filter(({ targets }) => !host || targets.some(({ harness }) => harness.id === host.host))
    .map(({ file, targets }) => ({ file, isProject: targets.every(({ scope }) => scope.committed) }));
  const apm = path.join(project.root, 'apm.yml');
  if (!host && !project.global && project.exists(apm)) found.push({ file: apm, isProject: true });

  const outside = found.filter(({ file, isProject }) => isProject && leavesProject(project, file));
  const message = 'This file links to one outside the project, and is passed over. To import it, name it.';
  return {
    files: found.filter((each) => !outside.includes(each)).map(({ file }) => file),
    diagnostics: outside.map(({ file }) =>
      warning('import/outside-project', message, { file: shownAs(project, file) }),
    ),
  };
}

export function readSources(project: Project, files: readonly string[]): Source[] {
  const paths = files.map((file) => path.resolve(project.cwd, file));
  return [...new Set(paths)].map((given) => {
    // The project's own folder is known by its real path, so a file in it has to be too.
    const real = path.join(realPath(path.dirname(given)), path.basename(given));
    const absolute =
      path.dirname(real).startsWith(project.root) && !given.startsWith(project.root) && !project.global ? real : given;
    const file = shownAs(project, absolute);
    const text = readText(absolute, file);
    if (text === undefined) throw new Failure(error('file/not-found', 'There is no such file.', { file }));
    return { file, text, path: absolute };
  });
}

/** Its names go into the manifest, so a project's config cannot point at a file elsewhere. */
export function readEnvFile(project: Project, location: Template): Map<string, string> | undefined {
  const folders = { userHome: project.machine.home, projectRoot: project.global ? undefined : project.root };
  const pieces = location.map((part) => {
    if (part.kind === 'text') return part.text;
    return part.kind === 'path' && part.token !== 'workspaceFolder' ? folders[part.token] : undefined;
  });
  if (pieces.includes(undefined)) return undefined;
  const file = path.resolve(project.root, pieces.join(''));
  try {
    return project.global || !leavesProject(project, file)
      ? parseDotenv(readText(file, file, LIMITS.dotenvBytes) ?? '')
      : undefined;
  } catch {
    return undefined;
  }
}
