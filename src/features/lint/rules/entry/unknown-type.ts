import { closest } from '../../../../core/diagnostics/suggest.js';
import { member } from '../../../../core/documents/json-value.js';
import { typeValues } from '../../../../core/host-config/entry-keys.js';
import { declaredKind } from '../../../../core/host-config/read-entry.js';
import { costOfBadEntry, isEvidenced } from '../../certainty.js';
import { replaceString } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const unknownType: Rule<Entry> = {
  code: 'entry/unknown-type',
  severity: 'error',
  explanation: 'The type is not one that this host knows. Hosts spell the same transport in different ways.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "streamableHttp", "url": "https://mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
  },
  *check({ file, fields, path, target: { harness } }) {
    const { typeKey } = harness.entry;
    const type = typeKey && member(fields, typeKey);
    if (!typeKey || typeof type !== 'string' || declaredKind(harness.entry, type)) return;
    const known = typeValues(harness);
    if (known.length === 0) return;
    const meant = file.options.matrix.map(({ entry }) => declaredKind(entry, type)).find(Boolean);
    const own = meant ? known.find((each) => declaredKind(harness.entry, each) === meant) : closest(type, known);
    const advice = own ? `Write "${own}".` : `Use ${known.map((each) => `"${each}"`).join(', ')}.`;
    yield {
      message: `${harness.name} does not know this type. ${advice}${costOfBadEntry(harness)}`,
      path: [...path, typeKey],
      severity: isEvidenced(harness, harness.entry) ? 'error' : 'warning',
      fix: own === undefined ? undefined : replaceString(`Write "${own}"`, file.document, [...path, typeKey], own),
    };
  },
};
