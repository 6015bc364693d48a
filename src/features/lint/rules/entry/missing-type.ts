import { costOfBadEntry } from '../../certainty.js';
import { insertBefore } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const missingType: Rule<Entry> = {
  code: 'entry/missing-type',
  severity: 'error',
  explanation:
    'The entry has no type, and this host needs one. It is a warning where the host takes a URL with no type for ' +
    'the older SSE transport.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "url": "https://mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
  },
  *check({ file, fields, read: { launch }, path, target: { harness } }) {
    const { typeKey, untypedUrl, stdio, http, sse } = harness.entry;
    if (!fields || !launch || !typeKey || Object.hasOwn(fields, typeKey) || untypedUrl === 'http') return;
    const isLocal = launch.kind === 'local';
    const endsInSse = !isLocal && /\/sse\/?(?:\?|$)/.test(launch.url.text);
    if (untypedUrl === 'sse' && (isLocal || endsInSse)) return;
    const type = isLocal ? stdio.type : ((endsInSse ? sse : undefined) ?? http)?.type;
    if (!type) return;
    const key = isLocal ? 'command' : String(launch.url.path[0]);
    const outcome = untypedUrl === 'sse' ? 'uses the older SSE transport for' : 'does not load';
    yield {
      message: `${harness.name} ${outcome} an entry with "${key}" and no "${typeKey}". Add "${typeKey}": "${type}".${untypedUrl === 'sse' ? '' : costOfBadEntry(harness)}`,
      path: [...path, key],
      at: 'key',
      severity: untypedUrl === 'sse' ? 'warning' : 'error',
      fix: insertBefore(file.document, [...path, key], typeKey, type),
    };
  },
};
