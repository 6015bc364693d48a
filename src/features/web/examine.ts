// What lint, repair and import say about a text that was pasted into the web page.
import type { Diagnostic, Outcome } from '../../core/diagnostics/diagnostic.js';
import { MANIFEST_FILE } from '../../core/manifest/manifest.js';
import { parseManifest } from '../../core/manifest/parse.js';
import { endingOf } from '../../core/matrix/locate.js';
import { type Target, targetsOf } from '../../core/matrix/target.js';
import { type ImportedConfig, importConfig } from '../import/import-configs.js';
import { type Linted, lintText } from '../lint/lint.js';
import { type Shared, shareText } from '../lint/share.js';
import type { LintOptions } from '../lint/subjects.js';
import { repairText } from '../repair/quick-fix.js';
import { type RepairReport, summarise } from '../repair/report.js';

/** With no extension, as for standard input, the text may be in any format. */
const PASTED = '<pasted>';

export interface Repaired extends RepairReport {
  readonly text: string;
}

export interface Examined extends Linted {
  /** Both are absent unless the text parses as a host's config or as a manifest. */
  readonly repaired?: Repaired;
  readonly declared?: ImportedConfig;
}

/** With no `host`, it is told from the text. */
export function examine(text: string, host: Target | undefined): Examined {
  const options = optionsFor(host);
  const linted = lintText(PASTED, text, options);
  if (!linted.config && !linted.manifest) return linted;
  const project = repairText(linted.manifest ? MANIFEST_FILE : PASTED, text, options);
  const repaired = { ...summarise(project), text: project.files[0]?.text ?? text };
  const read = linted.manifest ? parseManifest(MANIFEST_FILE, repaired.text) : importConfig(PASTED, text, options);
  const declared = read.ok
    ? { diagnostics: [], ...read.value }
    : { servers: [], variables: new Map(), diagnostics: read.diagnostics };
  return { ...linted, repaired, declared: { ...declared, diagnostics: declared.diagnostics.filter(isForThePage) } };
}

export function structureOf(text: string, host: Target | undefined): Outcome<Shared> {
  return shareText(PASTED, text, optionsFor(host));
}

/** For a file such as `~/.claude.json`, gives its path in place of a scope, so that both of its scopes are read. */
function optionsFor(target: Target | undefined): LintOptions {
  if (!target) return {};
  const { harness, scope, facts } = target;
  const sharesFile = scope.personal && targetsOf(harness).some((each) => each.facts.under.length > 0);
  const path = sharesFile ? facts.files.map(endingOf).findLast(Boolean) : undefined;
  return { host: path ? { host: harness.id } : { host: harness.id, scope: scope.name }, path };
}

/** The page shows a guess beside its own choice of host. */
function isForThePage({ code }: Diagnostic): boolean {
  return code !== 'import/guessed-host';
}
