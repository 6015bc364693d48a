// From the text of configs to servers and variables. It touches nothing, so it also runs in a browser.

import type { Diagnostic, Outcome } from '../../core/diagnostics/diagnostic.js';
import { readConfigFile } from '../../core/host-config/config-file.js';
import { withoutSecrets } from '../../core/manifest/literal-secrets.js';
import type { Server, Variable } from '../../core/manifest/manifest.js';
import { unspellableSlot } from '../../core/manifest/print.js';
import { undeclaredVariable } from '../../core/manifest/read-variables.js';
import type { Target } from '../../core/matrix/target.js';
import { redact } from '../../core/secrets/redact.js';
import { referencesOf, slotName } from '../../core/template/launch.js';
import type { Template } from '../../core/template/parts.js';
import { type CredentialOptions, extractCredentials } from './credentials.js';
import type { Draft, SourceDrafts } from './draft.js';
import { expandEnvFile } from './env-file.js';
import { type Merged, mergeDrafts } from './merge.js';
import { foldersOf, portableLaunch, portableName, portableValue, shortFolder } from './portable.js';
import { readSource, type SourceFile, type SourceOptions } from './read-source.js';
import { validateDrafts } from './validate.js';

export interface ImportOptions extends SourceOptions, CredentialOptions {
  /** Replace the manifest's server of the same name if it differs. */
  readonly force?: boolean;
  /** The variables of a dotenv file, if it can be read. */
  readonly readEnvFile?: (path: Template) => ReadonlyMap<string, string> | undefined;
}

export interface ImportedConfig {
  readonly servers: readonly Server[];
  /** Every variable that the servers refer to. */
  readonly variables: ReadonlyMap<string, Variable>;
  /** The targets that the text was written for. */
  readonly targets: readonly Target[];
  /** An error means that one entry is left out. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface ImportedConfigs extends Pick<ImportedConfig, 'variables' | 'diagnostics'> {
  readonly readings: readonly SourceDrafts[];
  readonly merged: readonly Merged[];
  /** The credentials that were taken out, by variable. Never print this. */
  readonly credentials: ReadonlyMap<string, string>;
}

/** One config, from a file or pasted. The result holds no credential. */
export function importConfig(file: string, text: string, options: ImportOptions): Outcome<ImportedConfig> {
  const outcome = importConfigs([{ file, text }], options);
  if (!outcome.ok) return outcome;
  const { readings, merged, variables, diagnostics } = outcome.value;
  const [servers, targets] = [merged.map(({ server }) => server), readings.flatMap((reading) => reading.targets)];
  return { ok: true, value: { servers, variables, targets, diagnostics } };
}

/** Fails only if a file cannot be read at all. */
export function importConfigs(sources: readonly SourceFile[], options: ImportOptions): Outcome<ImportedConfigs> {
  const configs = sources.map(({ file, text, path }) => readConfigFile(file, text, { ...options, path }));
  const outcomes = configs.map((config) => readSource(config, options));
  const unreadable = outcomes.flatMap((outcome) => (outcome.ok ? [] : outcome.diagnostics));
  if (unreadable.length > 0) return { ok: false, diagnostics: unreadable };
  const readings = outcomes.flatMap((outcome) => (outcome.ok ? outcome.value : []));

  const { matrix, site, global = false, force = false, readEnvFile } = options;
  const { servers = [], variables: declared = new Map<string, Variable>() } = options.manifest ?? {};
  const sound = (): Draft[] => readings.flatMap(({ drafts }) => drafts).filter(({ notes }) => !notes.failed);
  const folders = foldersOf(site, global);
  for (const draft of sound()) {
    const launch = portableLaunch(draft.server.launch, folders, global);
    draft.server = { ...draft.server, name: portableName(draft, matrix), launch };
    for (const [name, { source, ...rest }] of draft.variables) {
      if (source.from !== 'file') continue;
      const path = shortFolder(portableValue(source.path, folders, false));
      draft.variables.set(name, { ...rest, source: { from: 'file', path } });
    }
    const slot = unspellableSlot(launch);
    const message =
      slot && `The manifest cannot spell the text in ${redact(slotName(slot), [])}. Pass it in a variable.`;
    if (message) draft.notes.fail('manifest/unspellable', message);
  }
  const hostFiles = configs.filter(({ host }) => host);
  const credentials = extractCredentials(sound(), hostFiles, options);
  const known = variablesOf(sound(), declared);
  for (const draft of sound()) {
    const path = draft.envFile && shortFolder(portableValue(draft.envFile.path, folders, false));
    if (path) expandEnvFile(draft, path, readEnvFile?.(path), known);
  }
  validateDrafts(sound(), matrix);

  const merged = mergeDrafts(sound(), servers, force);
  const all = variablesOf(sound(), declared);
  const names = merged.flatMap(({ server }) => referencesOf(server.launch).map(({ variable }) => variable.name));
  const variables = new Map(names.map((name) => [name, all.get(name) ?? undeclaredVariable(name)]));
  for (const name of credentials.keys()) if (!variables.has(name)) credentials.delete(name);
  for (const draft of sound()) reportOtherSources(draft, variables);
  const diagnostics = readings
    .flatMap((reading) => [...reading.diagnostics, ...reading.notes.flatMap((notes) => notes.diagnostics)])
    .map(withoutSecrets);
  return { ok: true, value: { readings, merged, variables, credentials, diagnostics } };
}

/** A variable has one declaration: the manifest's if it has one, and else that of the first entry. */
function variablesOf(drafts: readonly Draft[], declared: ReadonlyMap<string, Variable>): Map<string, Variable> {
  const variables = new Map(declared);
  const offer = (name: string, variable: Variable) => variables.has(name) || variables.set(name, variable);
  for (const draft of drafts) for (const [name, variable] of draft.variables) offer(name, variable);
  for (const { server } of drafts)
    for (const { variable } of referencesOf(server.launch)) offer(variable.name, undeclaredVariable(variable.name));
  return variables;
}

function reportOtherSources({ server, variables: own, notes }: Draft, variables: ReadonlyMap<string, Variable>): void {
  for (const name of new Set(referencesOf(server.launch).map(({ variable }) => variable.name))) {
    const [was, is] = [own.get(name)?.source ?? { from: 'env' }, variables.get(name)?.source];
    if (!is || JSON.stringify(was) === JSON.stringify(is)) continue;
    // A host that cannot ask still reads the environment.
    if (was.from === 'env' && is.from === 'prompt') continue;
    const message = `${name} has another source elsewhere, and a variable has only one. It will come "from: ${is.from}".`;
    notes.warn('import/variable-source', message);
  }
}
