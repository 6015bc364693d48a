import { member } from '../../../../core/documents/json-value.js';
import { fieldFacts } from '../../../../core/host-config/field-facts.js';
import { declaredKind, urlKeys } from '../../../../core/host-config/read-entry.js';
import { costOfBadEntry } from '../../certainty.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const mixedKinds: Rule<Entry> = {
  code: 'entry/mixed-kinds',
  severity: 'warning',
  explanation:
    'A local server has keys of a remote one, or the reverse. The host ignores them; it is an error where the ' +
    'host rejects such an entry, or the type contradicts the keys.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp", "env": { "REGION": "eu" } } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp", "headers": { "X-Region": "eu" } } } }',
  },
  *check({ fields, read: { launch }, path, target: { harness } }) {
    if (!fields || !launch) return;
    const shape = harness.entry;
    const isLocal = launch.kind === 'local';
    const type = shape.typeKey && member(fields, shape.typeKey);
    const declared = typeof type === 'string' ? declaredKind(shape, type) : undefined;
    if (shape.typeKey && declared && (declared === 'stdio') !== isLocal) {
      const message = `The type "${type}" needs ${isLocal ? 'a URL, but this entry has a command' : 'a command, but this entry has a URL'}. Change one of the two.`;
      yield { message, path: [...path, shape.typeKey], severity: 'error' };
    }
    const isFatal = shape.commandAndUrl === 'invalid';
    const feedsHeaders = fieldFacts(harness, 'headers')?.seesOwnEnv;
    const foreign = isLocal
      ? [...urlKeys(shape), shape.http?.headers, shape.bearerKey, shape.headerVariablesKey]
      : [
          'command',
          'args',
          feedsHeaders ? undefined : shape.stdio.env,
          shape.stdio.cwd,
          shape.forwardKey,
          shape.envFileKey,
        ];
    for (const [key, value] of Object.entries(fields)) {
      const isEmpty = typeof value === 'object' && Object.keys(value ?? {}).length === 0;
      if (!foreign.includes(key) || (isEmpty && !isFatal)) continue;
      const kinds = isLocal
        ? 'a remote server, and this entry has a command'
        : 'a local server, and this entry has a URL';
      const cost = isFatal ? ` ${harness.name} rejects the entry.${costOfBadEntry(harness)}` : '';
      yield {
        message: `"${key}" is for ${kinds}. Remove one of the two.${cost}`,
        path: [...path, key],
        at: 'key',
        severity: isFatal ? 'error' : 'warning',
      };
    }
  },
};
