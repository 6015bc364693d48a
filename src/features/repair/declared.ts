// Keeps a repair in step with the manifest, so that the next `install` neither undoes it nor calls it a conflict.

import { compileServer, type Readers } from '../../core/compile/compile-server.js';
import type { Delivered, Personal } from '../../core/compile/compiled.js';
import type { Outcome } from '../../core/diagnostics/diagnostic.js';
import type { Edit } from '../../core/documents/document.js';
import { readDocument } from '../../core/documents/read.js';
import { splice } from '../../core/documents/splice.js';
import type { ConfigEntry } from '../../core/host-config/identify.js';
import type { Manifest, Server } from '../../core/manifest/manifest.js';
import type { Machine } from '../../core/matrix/machine.js';
import { expandedVariables } from '../../core/plan/expansion-proof.js';
import { isMeantFor } from '../../core/plan/wanted.js';

export interface Declarations {
  readonly manifest: Manifest;
  readonly servers: ReadonlyMap<string, Server>;
  /** Its environment holds the values that are being taken out, too. */
  readonly machine: Machine;
  readonly personal: Personal;
}

/** The compiled entry, if `entry` is its declaration with some references replaced by their values. */
export function declaredEntry(
  entry: ConfigEntry,
  readers: Readers,
  file: string | undefined,
  { manifest, servers, machine, personal }: Declarations,
): Delivered | undefined {
  const server = servers.get(entry.name);
  if (!server || !readers.some((reader) => isMeantFor(server, reader))) return undefined;
  const compiled = compileServer(server, readers, { variables: manifest.variables, personal, file });
  if (!compiled.entry) return undefined;
  const site = { machine, root: personal.root };
  return expandedVariables(entry.value, server.launch, compiled.entry, entry.target, site) && compiled;
}

/** A host's own reference reads only the environment, so a stored value has to be declared as one. */
export function declareStored(file: string, text: string, names: readonly string[]): Outcome<string> {
  const read = readDocument(file, 'yaml', text, { scalarsAsText: true });
  if (!read.ok) return read;
  const edits = names.map((name): Edit => ({ path: ['variables', name, 'from'], value: 'store' }));
  const spliced = splice(read.value, edits);
  return spliced.ok ? { ok: true, value: spliced.value.text ?? text } : spliced;
}
