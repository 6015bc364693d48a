// Repair where there is no machine to ask: in the editor and in the browser.

import type { Personal } from '../../core/compile/compiled.js';
import { EXAMPLE_MACHINE } from '../../core/compile/example-machine.js';
import { carriesLauncher } from '../../core/compile/launcher-entry.js';
import type { Span, TextEdit } from '../../core/diagnostics/diagnostic.js';
import type { IdentifyOptions } from '../../core/host-config/identify.js';
import { assignVariables, type Scanned } from './assign-variables.js';
import { findFileSecrets, readConfigFile, spanInFile } from './find-in-file.js';
import { repairFile } from './repair-file.js';
import { type RepairedProject, repairProject } from './repair-project.js';

export interface TextOptions extends IdentifyOptions {
  /** Needed for the launcher in a user's own file, whose entries name paths of this machine. */
  readonly personal?: Personal;
}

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
export function repairText(file: string, text: string, options: TextOptions): RepairedProject {
  const { matrix, personal = EXAMPLE_MACHINE } = options;
  const scanned = { ...scan(file, text, options), path: file, readersOf: () => undefined };
  const machine = { platform: personal.platform, home: personal.home, env: {} };
  return repairProject(undefined, [scanned], { matrix, machine, personal, stored: new Map(), force: true });
}

export function secretFixes(file: string, text: string, options: TextOptions): SecretFix[] {
  const { config, secrets } = scan(file, text, options);
  const assignments = assignVariables([{ config, secrets }], { env: {}, stored: new Map(), force: true });
  const context = { assignments, personal: options.personal ?? EXAMPLE_MACHINE };
  return secrets.map((secret) => ({
    span: spanInFile(config, secret),
    variable: context.assignments.get(secret.value)?.name ?? secret.variable,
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
      return { ...difference(text, repaired.text), needsInstall: own.delivery === 'launcher' && usesCopy };
    },
  }));
}

function scan(file: string, text: string, options: TextOptions): Scanned {
  const config = readConfigFile(file, text, options);
  return { config, secrets: findFileSecrets(config) };
}

function difference(before: string, after: string): TextEdit {
  let [start, end, newEnd] = [0, before.length, after.length];
  while (start < end && start < newEnd && before[start] === after[start]) start++;
  while (end > start && newEnd > start && before[end - 1] === after[newEnd - 1]) [end, newEnd] = [end - 1, newEnd - 1];
  return { start, end, text: after.slice(start, newEnd) };
}
