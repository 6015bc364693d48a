import { closest } from '../../../../core/diagnostics/suggest.js';
import { valueAt } from '../../../../core/documents/json-value.js';
import { typeValues } from '../../../../core/host-config/entry-keys.js';
import { declaredKind } from '../../../../core/host-config/read-entry.js';
import { MATRIX } from '../../../../core/matrix/target.js';
import { costOfBadEntry, isEvidenced } from '../../advice.js';
import { replaceString } from '../../fixes.js';
import { entryExample } from '../../rule.js';
import { type EntryRule, faultsOf } from '../../subjects.js';

export const unknownType: EntryRule = {
  code: 'entry/unknown-type',
  example: entryExample(
    '{ "type": "streamableHttp", "url": "https://mcp.example.com/mcp" }',
    '{ "type": "http", "url": "https://mcp.example.com/mcp" }',
  ),
  *check(entry) {
    const [fault] = faultsOf(entry, 'unknown-type');
    if (!fault) return;
    const { file, target } = entry;
    const { harness } = target;
    const path = [...entry.path, ...fault.path];
    const type = String(valueAt(entry.fields, fault.path));
    const known = typeValues(harness);
    const meant = MATRIX.map((other) => declaredKind(other.entry, type)).find(Boolean);
    const own = meant ? known.find((each) => declaredKind(harness.entry, each) === meant) : closest(type, known);
    const advice = own ? `Write "${own}".` : `Use ${known.map((each) => `"${each}"`).join(', ')}.`;
    yield {
      message: `${harness.name} does not know this type. ${advice}${costOfBadEntry(harness)}`,
      path,
      severity: isEvidenced(harness, harness.entry) ? 'error' : 'warning',
      fix: own === undefined ? undefined : replaceString(`Write "${own}"`, file.document, path, own),
    };
  },
};
