import { valueAt } from '../../../../core/documents/json-value.js';
import { isEvidenced, USE_MANIFEST } from '../../advice.js';
import { entryExample } from '../../rule.js';
import type { EntryRule, ServerRule } from '../../subjects.js';

export const unsupportedTransport: EntryRule = {
  code: 'entry/unsupported-transport',
  example: entryExample(
    '{ "url": "https://mcp.example.com/mcp" }',
    '{ "command": "mcpform", "args": ["run", "--url", "https://mcp.example.com/mcp"] }',
    'claude_desktop_config.json',
  ),
  *check({ read: { launch }, faults, path, target: { harness } }) {
    if (launch?.kind !== 'remote' || !faults.some(({ kind }) => kind === 'no-transport')) return;
    const { http, sse, ws } = harness.entry;
    const what =
      http || sse || ws ? `has no ${launch.transport} transport` : 'starts only local servers from this file';
    yield {
      message: `${harness.name} ${what}. Use a bridge as the command, or ${USE_MANIFEST}.`,
      path: [...path, ...launch.url.path],
      at: 'key',
      severity: isEvidenced(harness, harness.entry) ? 'error' : 'warning',
    };
  },
};

export const deprecatedSse: ServerRule = {
  code: 'entry/deprecated-sse',
  example: entryExample(
    '{ "type": "sse", "url": "https://mcp.example.com/sse" }',
    '{ "type": "http", "url": "https://mcp.example.com/mcp" }',
  ),
  *check({ document, launch, path, target }) {
    if (launch.kind !== 'remote' || launch.transport !== 'sse') return;
    const key = target ? (target.harness.entry.typeKey ?? 'url') : 'transport';
    // Where a host only falls back to SSE, the finding is about the missing type.
    const isImplied = typeof launch.url.path.at(-1) === 'string' && valueAt(document.value, [...path, key]) !== 'sse';
    if (isImplied && target?.harness.entry.untypedUrl === 'sse' && !launch.url.text.includes('/sse')) return;
    yield {
      message: 'The SSE transport is deprecated. Use streamable HTTP if the server offers it.',
      path: [...path, key],
    };
  },
};
