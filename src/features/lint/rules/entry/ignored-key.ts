import { member } from '../../../../core/documents/json-value.js';
import { MATRIX } from '../../../../core/matrix/target.js';
import { USE_MANIFEST } from '../../advice.js';
import { renameKey } from '../../fixes.js';
import { counterpart } from '../../key-roles.js';
import { entryExample } from '../../rule.js';
import type { EntryRule } from '../../subjects.js';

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
