import { isSseUrl } from '../../../import/bridge.js';
import { costOfBadEntry, severityOf } from '../../advice.js';
import { insertBefore } from '../../fixes.js';
import { entryExample } from '../../rule.js';
import { type EntryRule, faultsOf } from '../../subjects.js';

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
