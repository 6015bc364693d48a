import type { Readers } from '../../core/compile/compile-server.js';
import { EXAMPLE_MACHINE, type Remark } from '../../core/compile/compiled.js';
import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';
import type { Document } from '../../core/documents/document.js';
import { member, valueAt } from '../../core/documents/json-value.js';
import { literalSecretProblems, withoutSecrets } from '../../core/manifest/literal-secrets.js';
import { MANIFEST_FILE, type Manifest, type Server } from '../../core/manifest/manifest.js';
import type { ManifestInspection } from '../../core/manifest/parse.js';
import { usualPath } from '../../core/matrix/locate.js';
import { ownPath } from '../../core/matrix/machine.js';
import { resolveTarget, targetLabel } from '../../core/matrix/target.js';
import { wantedServers } from '../../core/plan/wanted.js';
import { groupBy } from '../../core/utilities.js';
import { SERVER_RULES } from './all-rules.js';
import { withoutIgnored, withoutQuotedSecrets } from './lint-host-file.js';
import { declaredServer } from './read-server.js';
import { type LintDiagnostic, runRules } from './rule.js';
import { literalSecret } from './rules/secret/literal.js';
import type { FileCredentials, LintOptions } from './subjects.js';

export function lintManifest(
  inspection: ManifestInspection,
  credentials: FileCredentials,
  options: LintOptions,
): { diagnostics: readonly LintDiagnostic[]; manifest?: Manifest } {
  const { document, manifest } = inspection;
  // The manifest's parser named its credentials without seeing the other files, so those findings are made again.
  const diagnostics = [
    ...inspection.diagnostics.filter(({ code }) => code !== literalSecret.code),
    ...literalSecretProblems(credentials, credentials.names),
  ];
  if (!document || !manifest) return { diagnostics };
  const reported = new Set(diagnostics.map(({ path }) => path));
  const inServers = manifest.servers
    .flatMap((server) => runRules(SERVER_RULES, declaredServer(document, server), document))
    .filter(({ path }) => !reported.has(path));
  const servers = manifest.servers.map(({ name }) => ({ name, path: ['servers', name] }));
  const found = withoutIgnored(
    [...withoutQuotedSecrets(inServers, credentials), ...deliveryProblems(manifest, document, options)],
    manifest,
    servers,
  );
  return { diagnostics: [...diagnostics, ...found], manifest };
}

/** The manifest's targets, with those that read one file together. */
export function readersByFile(manifest: Manifest, { site, path }: LintOptions): Readers[] {
  const isGlobal = site !== undefined && path === ownPath(site.machine, 'config', MANIFEST_FILE);
  const targets = manifest.targets.flatMap((name) => resolveTarget(name, isGlobal) ?? []);
  return [...groupBy(targets, (target) => `${target.scope.name} ${usualPath(target)}`).values()];
}

/** What `install` would say about the manifest's own targets, on any machine. */
function deliveryProblems(manifest: Manifest, { value: data }: Document, options: LintOptions): Diagnostic[] {
  const context = { variables: manifest.variables, personal: EXAMPLE_MACHINE };
  const files = readersByFile(manifest, options);
  const remarksOn = (server: Server): readonly Remark[] =>
    files
      .flatMap((readers) => wantedServers({ ...manifest, servers: [server] }, readers, context))
      .flatMap(({ compiled }) => compiled.remarks);
  const recall = options.remarks?.given(JSON.stringify([files.flat().map(targetLabel), member(data, 'variables')]));
  const unique = new Map<string, Diagnostic>();
  for (const server of manifest.servers) {
    const keys = ['servers', server.name];
    const remarks = recall?.(JSON.stringify([keys, valueAt(data, keys)]), () => remarksOn(server)) ?? remarksOn(server);
    for (const { path: below, ...remark } of remarks) {
      const place = manifest.place([...keys, ...below]);
      unique.set(`${place.path} ${remark.message}`, withoutSecrets({ ...remark, ...place }));
    }
  }
  return [...unique.values()];
}
