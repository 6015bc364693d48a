import { closest } from '../../../../core/diagnostics/suggest.js';
import { valueAt } from '../../../../core/documents/json-value.js';
import { typeValues } from '../../../../core/host-config/entry-keys.js';
import { declaredKind } from '../../../../core/host-config/read-entry.js';
import { MATRIX } from '../../../../core/matrix/target.js';
import { isSseUrl } from '../../../import/bridge.js';
import { costOfBadEntry, isEvidenced, severityOf } from '../../advice.js';
import { insertBefore, replaceString } from '../../fixes.js';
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

export const missingType: EntryRule = {
  code: 'entry/missing-type',
  example: entryExample(
    '{ "url": "https://mcp.example.com/mcp" }',
    '{ "type": "http", "url": "https://mcp.example.com/mcp" }',
  ),
  *check(entry) {
    const { harness } = entry.target;
    const { launch } = entry.read;
    const { typeKey, stdio, http, sse } = harness.entry;
    const [fault] = faultsOf(entry, 'no-type');
    const endsInSse = launch?.kind === 'remote' && isSseUrl(launch.url.text);
    const type = launch?.kind === 'local' ? stdio.type : ((endsInSse ? sse : undefined) ?? http)?.type;
    if (!fault || !typeKey || !type || (endsInSse && !fault.rejected)) return;
    const path = [...entry.path, ...fault.path];
    const outcome = fault.rejected ? 'does not load' : 'uses the older SSE transport for';
    yield {
      message: `${harness.name} ${outcome} an entry with "${fault.path[0]}" and no "${typeKey}". Add "${typeKey}": "${type}".${fault.rejected ? costOfBadEntry(harness) : ''}`,
      path,
      at: 'key',
      severity: severityOf(fault),
      fix: insertBefore(entry.file.document, path, typeKey, type),
    };
  },
};
