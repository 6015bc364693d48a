import { valueAt } from '../../../../core/documents/json-value.js';
import { costOfBadEntry, severityOf } from '../../advice.js';
import { entryExample } from '../../rule.js';
import { type EntryRule, faultsOf } from '../../subjects.js';

export const mixedKinds: EntryRule = {
  code: 'entry/mixed-kinds',
  example: entryExample(
    '{ "type": "http", "url": "https://mcp.example.com/mcp", "env": { "REGION": "eu" } }',
    '{ "type": "http", "url": "https://mcp.example.com/mcp", "headers": { "X-Region": "eu" } }',
  ),
  *check(entry) {
    const { harness } = entry.target;
    const isLocal = entry.read.launch?.kind === 'local';
    const [has, lacks] = isLocal ? ['a command', 'a URL'] : ['a URL', 'a command'];
    for (const { path } of faultsOf(entry, 'contrary-type')) {
      const message = `The type "${valueAt(entry.fields, path)}" needs ${lacks}, but this entry has ${has}. Change one of the two.`;
      yield { message, path: [...entry.path, ...path], severity: 'error' };
    }
    for (const fault of faultsOf(entry, 'other-kind')) {
      const cost = fault.rejected ? ` ${harness.name} rejects the entry.${costOfBadEntry(harness)}` : '';
      const message = `"${fault.path[0]}" is for a ${isLocal ? 'remote' : 'local'} server, and this entry has ${has}. Remove one of the two.${cost}`;
      yield { message, path: [...entry.path, ...fault.path], at: 'key', severity: severityOf(fault) };
    }
  },
};
