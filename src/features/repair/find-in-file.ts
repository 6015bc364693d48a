// Every credential that one file holds, wherever in it.

import type { Diagnostic, Place, Span } from '../../core/diagnostics/diagnostic.js';
import { formatPath, type KeyPath, positionsIn } from '../../core/diagnostics/position.js';
import type { Document } from '../../core/documents/document.js';
import { isList, isObject, type Json, member } from '../../core/documents/json-value.js';
import { outlineAt } from '../../core/documents/outline.js';
import { readDocument } from '../../core/documents/read.js';
import { sourceSpan } from '../../core/documents/strings.js';
import {
  type ConfigEntry,
  type HostConfig,
  type IdentifyOptions,
  readHostConfig,
} from '../../core/host-config/identify.js';
import { readEntry } from '../../core/host-config/read-entry.js';
import type { ServerEntry } from '../../core/host-config/servers.js';
import { MANIFEST_FILE } from '../../core/manifest/manifest.js';
import { findSecretsInText, namesVariable, type TextFinding } from '../../core/secrets/detect.js';
import { type DataOptions, findSecretsInData } from '../../core/secrets/in-data.js';
import type { KnownValues } from '../../core/secrets/known-values.js';
import { redact } from '../../core/secrets/redact.js';
import { type Slot, valuesOf } from '../../core/template/launch.js';

export interface ConfigFile {
  readonly file: string;
  readonly text: string;
  readonly isManifest: boolean;
  /** Absent if the text does not parse, or is no MCP config. */
  readonly document?: Document;
  readonly host?: HostConfig;
  /** Why it does not parse. */
  readonly problems: readonly Diagnostic[];
}

/** The span is within `holder`, or within the file if there is none. */
export interface FileSecret extends TextFinding {
  readonly value: string;
  /** The value at `path`, or with no `text`, its key. */
  readonly holder?: { readonly path: KeyPath; readonly text: string | undefined };
  readonly server?: string;
  readonly entry?: ConfigEntry;
  /** Set if it is in a value that the server is started or reached with. */
  readonly slot?: Slot;
  readonly inComment?: true;
}

export function readConfigFile(file: string, text: string, options: IdentifyOptions): ConfigFile {
  if (file.split(/[/\\]/).at(-1) === MANIFEST_FILE) {
    const read = readDocument(file, 'yaml', text, { scalarsAsText: true });
    return {
      file,
      text,
      isManifest: true,
      ...(read.ok ? { document: read.value, problems: [] } : { problems: read.diagnostics }),
    };
  }
  const read = readHostConfig(file, text, options);
  if (!read?.ok) return { file, text, isManifest: false, problems: read?.diagnostics ?? [] };
  return { file, text, isManifest: false, document: read.value.document, host: read.value, problems: [] };
}

export interface SearchOptions {
  /** Values that are found also where nothing else would give them away. */
  readonly known?: KnownValues;
  /** Lets a caller skip the search of an entry that it has seen in an earlier version of the file. */
  readonly recall?: (entry: ConfigEntry | ServerEntry, search: () => FileSecret[]) => FileSecret[];
}

export function findFileSecrets(config: ConfigFile, options: SearchOptions = {}): FileSecret[] {
  const { text, document, host } = config;
  const { known } = options;
  const inSource = ({ start, end }: Span): FileSecret[] => {
    const source = text.slice(start, end);
    return widen(findSecretsInText(source), source, known).map(({ inDefault: _, ...each }) => ({
      ...each,
      value: source.slice(each.start, each.end),
      start: start + each.start,
      end: start + each.end,
    }));
  };
  // A file past a limit is refused as a whole, and may be far too large to search.
  if (config.problems.some(({ code }) => code.startsWith('limit/'))) return [];
  if (!document) return inSource({ start: 0, end: text.length });

  const found = config.isManifest ? inManifest(document, options) : host ? inHostConfig(host, options) : [];
  const { comments, duplicates } = document.notation();
  const inComments = comments.flatMap(inSource).map((each): FileSecret => ({ ...each, inComment: true }));
  const commented = new Set(inComments.map(({ start }) => start));
  const overridden = overriddenMembers(document, duplicates).flatMap(inSource);
  return [...found, ...inComments, ...overridden.filter(({ start }) => !commented.has(start))];
}

/** Where the secret is written, or the whole value if that cannot be told. */
export function spanInFile({ document }: ConfigFile, secret: FileSecret): Span {
  if (!secret.holder || !document) return { start: secret.start, end: secret.end };
  const { path, text } = secret.holder;
  return (text === undefined ? document.locate(path)?.key : sourceSpan(document, path, secret)) ?? { start: 0, end: 0 };
}

export function placesIn(config: ConfigFile): (secret: FileSecret) => Place {
  const position = positionsIn(config.text);
  return (secret) => ({
    file: config.file,
    ...position(spanInFile(config, secret)),
    ...(secret.holder && {
      path: formatPath(secret.holder.path.map((step) => (typeof step === 'string' ? redact(step, []) : step))),
    }),
  });
}

function inHostConfig(
  { document, target, entries, strays }: HostConfig,
  { known, recall }: SearchOptions,
): FileSecret[] {
  const all = [...entries, ...strays];
  const found = all.flatMap(
    (entry) => recall?.(entry, () => findEntrySecrets(entry, known)) ?? findEntrySecrets(entry, known),
  );
  // The rest of a user's own file is the host's, and its sign-in belongs there.
  if (target.scope.personal) return found;
  const rootKeys = new Set(all.map(({ path }) => path[0]));
  return [...found, ...besides(document, rootKeys, known)];
}

export function findEntrySecrets(entry: ConfigEntry, known?: KnownValues): FileSecret[] {
  const { harness } = entry.target;
  const secrets = inValue(entry.value, entry.path, known, [harness.entry.headerVariablesKey, harness.entry.bearerKey]);
  if (secrets.length === 0) return [];
  const { launch } = readEntry(harness, entry.value);
  const slots = new Map((launch ? valuesOf(launch) : []).map(({ slot, value }) => [formatPath(value.path), slot]));
  return secrets.map((secret) => {
    const slot = slots.get(formatPath(secret.holder?.path.slice(entry.path.length) ?? []));
    return { ...secret, server: entry.name, entry, slot };
  });
}

function inManifest(document: Document, { known, recall }: SearchOptions): FileSecret[] {
  const servers = member(document.value, 'servers');
  if (!isObject(servers)) return besides(document, new Set(), known);
  const found = Object.entries(servers).flatMap(([name, value]) => {
    const entry = { name, path: ['servers', name], value };
    return recall?.(entry, () => inDeclaration(entry, known)) ?? inDeclaration(entry, known);
  });
  return [...found, ...besides(document, new Set(['servers']), known)];
}

function inDeclaration({ name: server, path, value }: ServerEntry, known?: KnownValues): FileSecret[] {
  const ignored = member(value, 'ignore');
  if (isList(ignored) && ignored.includes('secret/literal')) return [];
  return inValue(value, path, known).map((secret) => {
    const [, , field, key, deeper] = secret.holder?.path ?? [];
    const fields = key === undefined ? ['command', 'cwd', 'url'] : ['args', 'env', 'headers'];
    const isSlot = deeper === undefined && fields.includes(String(field));
    return { ...secret, server, slot: isSlot ? ({ field, key } as Slot) : undefined };
  });
}

function besides({ value }: Document, rootKeys: ReadonlySet<unknown>, known?: KnownValues): FileSecret[] {
  const rest = Object.entries(isObject(value) ? value : {}).filter(([key]) => !rootKeys.has(key));
  return inValue(Object.fromEntries(rest), [], known);
}

/** Under `namesKeys`, values should be the names of variables, whatever their own keys suggest. */
function inValue(value: Json, base: KeyPath, known?: KnownValues, namesKeys: readonly unknown[] = []): FileSecret[] {
  const revise: DataOptions['revise'] = (findings, text, [key]) =>
    widen(key !== undefined && namesKeys.includes(key) ? inPlaceOfName(text) : findings, text, known);
  return findSecretsInData(value, { revise }).map(({ path, text, ...finding }) => ({
    ...finding,
    value: (text ?? String(path.at(-1))).slice(finding.start, finding.end),
    holder: { path: [...base, ...path], text },
  }));
}

const inPlaceOfName = (text: string): TextFinding[] => (namesVariable(text) ? [] : findSecretsInText(text, 'token'));

/** Adds the known values. A default cannot hold a reference, so all of one counts as the secret. */
function widen(findings: readonly TextFinding[], text: string, known?: KnownValues): TextFinding[] {
  return (known?.addTo(findings, text) ?? findings)
    .map((finding) => ({ ...finding, ...finding.inDefault?.text }))
    .filter(({ start }, index, all) => all[index - 1]?.start !== start);
}

/** What a later key of the same name hides from the data is in the file all the same. */
function overriddenMembers(document: Document, duplicates: readonly { readonly path: KeyPath }[]): Span[] {
  const parents = new Set(duplicates.map(({ path }) => outlineAt(document.outline(), path.slice(0, -1))));
  return [...parents].flatMap((parent) => {
    const last = new Map(parent?.members?.map((each) => [each.step, each]));
    return parent?.members?.filter((each) => last.get(each.step) !== each) ?? [];
  });
}
