import path from 'node:path';
import { type Diagnostic, error } from '../core/diagnostics/diagnostic.js';
import { Failure } from '../core/diagnostics/failure.js';
import { inspectManifest } from '../core/manifest/parse.js';
import { MATRIX } from '../core/matrix/built-in.js';
import { targetsAt, writableFiles } from '../core/matrix/locate.js';
import { SCOPE_NAMES } from '../core/matrix/scope.js';
import { demandTargetName, type TargetName, targetsOf } from '../core/matrix/target.js';
import { byPosition, type Linted, lintScopes, lintText } from '../features/lint/lint.js';
import { type Shared, shareText } from '../features/lint/share.js';
import type { HostFile, LintOptions } from '../features/lint/subjects.js';
import { readText } from '../io/files/read-text.js';
import { discoverFiles } from '../io/workspace/discover.js';
import { likelyPlaces } from '../io/workspace/likely-places.js';
import { openProject, type Project, shownAs } from '../io/workspace/project.js';
import type { LintReport } from './api/lint-report.js';
import type { LintOptions as LintRequest } from './api/options.js';

export interface ShareReport {
  readonly configs: readonly Shared[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Input {
  readonly file: string;
  readonly path?: string;
  /** Why there is no text, if that is a finding rather than a failure. */
  readonly text: string | readonly Diagnostic[];
}

export function lint(request: LintRequest = {}): LintReport {
  return lintFiles(request).report;
}

/** The report, and what was read for it. */
export function lintFiles(request: LintRequest): {
  report: LintReport;
  configs: HostFile[];
  manifest: Linted['manifest'];
} {
  const { project, inputs, options, isNamed } = gather(request);
  const own = inputs.find((input) => input.path === project.manifestFile);
  const check = ({ file, path, text }: Input, more: Partial<LintOptions> = {}): Linted =>
    typeof text === 'string'
      ? lintText(file, text, { ...options, ...more, path })
      : { kind: 'host-config', diagnostics: text };
  const ownResult = own && check(own);
  const manifest = own ? ownResult?.manifest : manifestOf(project);
  const optionsFor = projectOptions(request, project, manifest);
  const results = inputs
    .map((input) => ({
      file: input.file,
      ...((input === own && ownResult) || check(input, isNamed ? optionsFor(input.path) : { manifest })),
    }))
    .filter(({ kind }) => isNamed || kind !== 'other');
  const configs = results.flatMap(({ config }) => config ?? []);
  const across = lintScopes(configs);
  const report = {
    files: results.map(({ file, kind, config }) => ({ file, kind, host: config?.target.harness.id ?? null })),
    diagnostics: results.flatMap(({ file, diagnostics }) =>
      [...diagnostics, ...across.filter((each) => each.file === file)]
        .sort(byPosition)
        // A fix may repeat a part of the file.
        .map(({ fix: _, ...diagnostic }) => diagnostic),
    ),
  };
  return { report, configs, manifest };
}

/**
 * A named file is judged with the nearest manifest above it, as in the editor. Standard input and the user's own files
 * are in no project, so they go with the current one.
 */
function projectOptions(request: LintRequest, current: Project, manifest: Linted['manifest']) {
  const manifests = new Map([[current.manifestFile, manifest]]);
  return (file: string | undefined): Partial<LintOptions> => {
    if (file === undefined || isPersonal(file, current)) return { manifest };
    const site = openProject({ env: request.env, cwd: path.dirname(file) });
    if (!site.hasManifest) return {};
    if (!manifests.has(site.manifestFile)) manifests.set(site.manifestFile, manifestOf(site));
    return { site, manifest: manifests.get(site.manifestFile) };
  };
}

function isPersonal(file: string, site: Project): boolean {
  return targetsAt(MATRIX, file, site).some((target) => target.scope.personal);
}

/** The structure of each config, with no value and no file name. */
export function share(request: LintRequest = {}): ShareReport {
  const { inputs, options, isNamed } = gather(request);
  const outcomes = inputs.map(({ file, path, text }) =>
    typeof text === 'string'
      ? shareText(file, text, { ...options, path })
      : { ok: false as const, diagnostics: text.map(({ code, message }) => error(code, message)) },
  );
  const diagnostics = outcomes.flatMap((outcome) => (outcome.ok ? [] : outcome.diagnostics));
  return {
    configs: outcomes.flatMap((outcome) => (outcome.ok ? [outcome.value] : [])),
    diagnostics: diagnostics.filter(({ code }) => isNamed || code !== 'share/no-config'),
  };
}

function gather({ files = [], input = '', ...request }: LintRequest) {
  const project = openProject(request);
  const host = request.host === undefined ? undefined : demandTargetName(MATRIX, request.host, 'usage/invalid');
  const isNamed = files.length > 0;
  const inputs = isNamed
    ? [...new Map(files.map((file) => [path.resolve(project.cwd, file), file])).values()].map(
        (file): Input => (file === '-' ? { file: '<stdin>', text: input } : readNamed(project, file)),
      )
    : discover(project, host).map((file) => ({
        file: shownAs(project, file),
        path: file,
        text: readFound(project, file),
      }));
  const readFile = (file: string): string | undefined => {
    const text = project.exists(file) ? readFound(project, file) : undefined;
    return typeof text === 'string' ? text : undefined;
  };
  const options: LintOptions = { matrix: MATRIX, host, site: project, readFile };
  return { project, inputs, options, isNamed };
}

function discover(project: Project, host: TargetName | undefined): string[] {
  const harnesses = MATRIX.filter(({ id }) => !host || id === host.host);
  const loaded = discoverFiles(harnesses, project, host?.scope ? [host.scope] : SCOPE_NAMES);
  const files = loaded.map(({ file }) => file);
  if (host) return files;
  const displaced = MATRIX.flatMap(targetsOf).flatMap((target) => writableFiles(target, project));
  const all = [project.manifestFile, ...files, ...displaced, ...likelyPlaces(MATRIX, project)];
  return [...new Set(all)].filter(project.exists);
}

function readNamed({ cwd }: Project, file: string): Input {
  const absolute = path.resolve(cwd, file);
  try {
    const text = readText(absolute, file);
    if (text === undefined) throw new Failure(error('file/not-found', 'There is no such file.', { file }));
    return { file, path: absolute, text };
  } catch (thrown) {
    if (!(thrown instanceof Failure) || thrown.diagnostics[0]?.code !== 'file/encoding') throw thrown;
    return { file, path: absolute, text: thrown.diagnostics };
  }
}

/** One file that cannot be read does not keep the others from being checked. */
function readFound(project: Project, file: string): Input['text'] {
  try {
    return readText(file, shownAs(project, file)) ?? '';
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown.diagnostics;
    throw thrown;
  }
}

function manifestOf(project: Project): Linted['manifest'] {
  const text = project.hasManifest ? readFound(project, project.manifestFile) : undefined;
  return typeof text === 'string' ? inspectManifest(project.manifestFile, text, MATRIX).manifest : undefined;
}
