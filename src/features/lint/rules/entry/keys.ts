import { closest } from '../../../../core/diagnostics/suggest.js';
import { member } from '../../../../core/documents/json-value.js';
import { entryKeys } from '../../../../core/host-config/entry-keys.js';
import type { Server } from '../../../../core/manifest/manifest.js';
import { MATRIX } from '../../../../core/matrix/target.js';
import { quote } from '../../../../core/secrets/redact.js';
import { USE_MANIFEST } from '../../advice.js';
import { renameKey } from '../../fixes.js';
import { counterpart } from '../../key-roles.js';
import { entryExample } from '../../rule.js';
import type { EntryRule, HostFile } from '../../subjects.js';

/** Keys that stand in for comments. */
const REMARK = /^(?:[_$#]|\/\/|(?:comment|description|note)s?$)/;

export const unknownKey: EntryRule = {
  code: 'entry/unknown-key',
  example: entryExample(
    '{ "command": "notes-mcp", "environment": { "REGION": "eu" } }',
    '{ "command": "notes-mcp", "env": { "REGION": "eu" } }',
  ),
  *check({ file, fields, faults, path, target: { harness }, declaration }) {
    const known = entryKeys(harness);
    for (const key of Object.keys(fields ?? {})) {
      // The URL of a host that has no remote servers is another rule's finding.
      const isRemoteOnly = known.has(key) && faults.some(({ kind }) => kind === 'no-transport');
      const isFatal = !isRemoteOnly && faults.some((fault) => fault.kind === 'fatal-key' && fault.path[0] === key);
      if (!isFatal && (known.has(key) || harness.entry.ignoredKeys.includes(key) || REMARK.test(key))) continue;
      if (!isFatal && isDeclared(key, file, declaration)) continue;
      const owners = MATRIX.filter((other) => entryKeys(other).has(key));
      if (file.basis === 'guess' && owners.length > 0) continue;
      const slip = owners.length > 0 ? undefined : closest(key, known);
      const { advice, rename } = counterpart(key, harness) ?? {
        advice: slip && `Did you mean "${slip}"?`,
        rename: slip,
      };
      const origin = owners[0] ? ` It is a key of ${owners.length > 1 ? 'other hosts' : owners[0].name}.` : '';
      const verdict = isFatal ? 'rejects an entry with' : 'is not known to read';
      const at = [...path, key];
      yield {
        message: `${harness.name} ${verdict} ${quote(key)}.${origin} ${advice ?? 'Remove it.'}`,
        path: at,
        at: 'key',
        severity: isFatal ? 'error' : advice || origin ? 'warning' : 'info',
        fix: rename && member(fields, rename) === undefined ? renameKey(file.document, at, rename) : undefined,
      };
    }
  },
};

/** Whether the manifest asks for the key, or targets another host that reads it in this same file. */
function isDeclared(key: string, { readers, options }: HostFile, declaration: Server | undefined): boolean {
  if (!declaration) return false;
  const targeted = readers.filter(({ harness }) => options.manifest?.targets.some(({ host }) => host === harness.id));
  return (
    [...declaration.extra.values()].some((extra) => Object.hasOwn(extra, key)) ||
    targeted.some(({ harness }) => entryKeys(harness).has(key))
  );
}

export const ignoredKey: EntryRule = {
  code: 'entry/ignored-key',
  example: entryExample('{ "command": "notes-mcp", "cwd": "tools" }', '{ "command": "notes-mcp" }'),
  *check({ file, fields, read, path, target: { harness } }) {
    for (const key of harness.entry.ignoredKeys) {
      const value = member(fields, key);
      // These say what the host does anyway.
      const isHarmless =
        key === 'type'
          ? value === (read.launch?.kind === 'local' ? 'stdio' : 'http')
          : MATRIX.some(({ toggle }) => toggle?.key === key && value === !toggle.off);
      if (value === undefined || isHarmless) continue;
      const other = counterpart(key, harness);
      const advice = other?.advice ?? (key === 'cwd' ? `Use absolute paths, or ${USE_MANIFEST}.` : 'Remove it.');
      const rename = other?.rename && member(fields, other.rename) === undefined ? other.rename : undefined;
      const at = [...path, key];
      yield {
        message: `${harness.name} ignores "${key}". ${advice}`,
        path: at,
        at: 'key',
        fix: rename === undefined ? undefined : renameKey(file.document, at, rename),
      };
    }
  },
};
