// Repairs several files together. The manifest comes first, since the entries that it declares follow it.

import type { Readers } from '../../core/compile/compile-server.js';
import type { Personal } from '../../core/compile/compiled.js';
import { orFail } from '../../core/diagnostics/failure.js';
import { type ConfigFile, readConfigFile } from '../../core/host-config/config-file.js';
import type { ConfigEntry } from '../../core/host-config/identify.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import type { Machine } from '../../core/matrix/machine.js';
import type { Matrix } from '../../core/matrix/schema.js';
import type { ScannedFile } from '../../core/secrets/in-file.js';
import { nameCredentials } from '../../core/secrets/naming.js';
import { type Assignments, assignVariables, type ValueSources } from './assign-variables.js';
import { declaredEntry, declareStored } from './declared.js';
import { type RepairedFile, repairFile } from './repair-file.js';

export interface ProjectFile extends ScannedFile<ConfigFile> {
  /** Absolute. */
  readonly path: string;
  /** From the project's folder, if it is a project's file. */
  readonly relative?: string | undefined;
  /** The manifest's targets that read this entry, if there are any. */
  readersOf(entry: ConfigEntry): Readers | undefined;
}

export interface RepairedProject {
  readonly files: readonly (ProjectFile & RepairedFile)[];
  readonly assignments: Assignments;
  /** The variables that the manifest now declares with `from: store`. */
  readonly declaredStored: readonly string[];
}

export interface ProjectContext extends Omit<ValueSources, 'env' | 'manifest'> {
  readonly matrix: Matrix;
  readonly machine: Machine;
  readonly personal: Personal;
}

/** `own` is the project's manifest. It has no secrets listed if it is not itself to be repaired. */
export function repairProject(
  own: ProjectFile | undefined,
  others: readonly ProjectFile[],
  context: ProjectContext,
): RepairedProject {
  const { matrix, machine, personal } = context;
  const all = own ? [own, ...others] : others;
  const names = nameCredentials(all, { ...context, env: machine.env });
  const assignments = assignVariables(all, names, {
    ...context,
    env: machine.env,
    manifest: own && usableManifest(own.config),
  });
  const repairAll = (manifest: Manifest | undefined): (ProjectFile & RepairedFile)[] => {
    const values = Object.fromEntries([...assignments].map(([value, { name }]) => [name, value]));
    const declarations = manifest && {
      manifest,
      servers: new Map(manifest.servers.map((server) => [server.name, server])),
      machine: { ...machine, env: { ...machine.env, ...values } },
      personal,
    };
    return others.map((file) => {
      const declared = (entry: ConfigEntry) => {
        const readers = file.readersOf(entry);
        return declarations && readers && declaredEntry(entry, readers, file.relative, declarations);
      };
      return { ...file, ...repairFile(file, { assignments, personal, file: file.relative, declared }) };
    });
  };
  if (!own) return { files: repairAll(undefined), assignments, declaredStored: [] };

  const { config } = own;
  const repaired = repairFile(own, { assignments, personal });
  const manifestWith = (text: string): Manifest | undefined =>
    usableManifest(text === config.text ? config : readConfigFile(config.file, text, { matrix }));
  const manifest = manifestWith(repaired.text);
  const servers = new Set(manifest?.servers.map(({ name }) => name));
  const ofDeclaredServers = [
    ...repaired.replaced.flatMap(({ secret }) => (secret.slot ? secret : [])),
    ...others.flatMap(({ secrets, readersOf }) =>
      secrets.filter(({ entry, slot }) => entry && slot && servers.has(entry.name) && readersOf(entry)),
    ),
  ];
  const declaredStored = [...new Set(ofDeclaredServers.flatMap(({ value }) => assignments.get(value) ?? []))]
    .filter(
      ({ name, kept, inEnvironment }) =>
        kept === 'store' && !inEnvironment && manifest?.variables.get(name)?.source.from === 'env',
    )
    .map(({ name }) => name);
  const text =
    declaredStored.length > 0 ? orFail(declareStored(config.file, repaired.text, declaredStored)) : repaired.text;
  const files = [{ ...own, ...repaired, text }, ...repairAll(manifestWith(text))];
  return { files, assignments, declaredStored };
}

/** The file's manifest, if credentials are its only errors. */
export function usableManifest({ inspection }: ConfigFile): Manifest | undefined {
  const isBroken = inspection?.diagnostics.some(
    ({ code, severity }) => severity === 'error' && code !== 'secret/literal',
  );
  return isBroken ? undefined : inspection?.manifest;
}
