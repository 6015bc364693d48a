// Repair that knows only the text, and no environment or store: for lint, the editor and the web page.
import { EXAMPLE_MACHINE } from '../../core/compile/compiled.js';
import { carriesLauncher } from '../../core/compile/launcher-entry.js';
import type { Span, TextEdit } from '../../core/diagnostics/diagnostic.js';
import { type ConfigOptions, readConfigFile } from '../../core/host-config/config-file.js';
import type { FoundSecret } from '../../core/secrets/in-entry.js';
import { type ScannedFile, scanFiles, secretSpan } from '../../core/secrets/in-file.js';
import type { VariableNames } from '../../core/secrets/naming.js';
import { assignVariables } from './assign-variables.js';
import { type RepairContext, repairFile } from './repair-file.js';
import { type RepairedProject, repairProject } from './repair-project.js';

export interface SecretFix {
  /** Where the credential is. */
  readonly span: Span;
  readonly variable: string;
  /** The edit that replaces this value throughout its server, or undefined if none is safe. Computed when asked for. */
  edit(): SecretEdit | undefined;
}

export interface SecretEdit extends TextEdit {
  /** The entry now calls a copy of the launcher, which an edit alone does not put in place. */
  readonly needsInstall: boolean;
}

/** Replaces every credential. The person who asked still has the text that they gave, so no value is held back. */
export function repairText(file: string, text: string, options: ConfigOptions): RepairedProject {
  const scanned = scanFiles([readConfigFile(file, text, options)]);
  const files = scanned.map((each) => ({ ...each, path: file, readersOf: () => undefined }));
  const personal = EXAMPLE_MACHINE;
  const machine = { platform: personal.platform, home: personal.home, env: {} };
  return repairProject(undefined, files, { machine, personal, force: true });
}

/** The credentials of a file that `repair` can take out, once their values are kept somewhere else. */
export function repairableSecrets(scanned: ScannedFile, names: VariableNames): Set<FoundSecret> {
  const { replaced } = repairFile(scanned, forcedContext(scanned, names));
  return new Set(replaced.map(({ secret }) => secret));
}

export function secretFixes(scanned: ScannedFile, names: VariableNames): SecretFix[] {
  const { config, secrets } = scanned;
  const context = forcedContext(scanned, names);
  return secrets.map((secret) => ({
    span: secretSpan(config, secret),
    variable: names.get(secret.value) ?? secret.variable,
    edit() {
      const alike = secrets.filter(({ value, server }) => value === secret.value && server === secret.server);
      let repaired = repairFile({ config, secrets: alike }, context);
      if (repaired.replaced.some(({ delivery }) => delivery === 'launcher')) {
        // Otherwise the server's other credentials would move into the launcher's arguments.
        repaired = repairFile({ config, secrets: secrets.filter(({ entry }) => entry === secret.entry) }, context);
      }
      const own = repaired.replaced.find((each) => each.secret === secret);
      if (!own) return undefined;
      const target = secret.entry?.target;
      const usesCopy = target !== undefined && (target.scope.personal || carriesLauncher(target));
      return { ...difference(config.text, repaired.text), needsInstall: own.delivery === 'launcher' && usesCopy };
    },
  }));
}

function forcedContext(scanned: ScannedFile, names: VariableNames): RepairContext {
  return { assignments: assignVariables([scanned], names, { force: true }), personal: EXAMPLE_MACHINE };
}

function difference(before: string, after: string): TextEdit {
  let [start, end, newEnd] = [0, before.length, after.length];
  while (start < end && start < newEnd && before[start] === after[start]) start++;
  while (end > start && newEnd > start && before[end - 1] === after[newEnd - 1]) [end, newEnd] = [end - 1, newEnd - 1];
  return { start, end, text: after.slice(start, newEnd) };
}
