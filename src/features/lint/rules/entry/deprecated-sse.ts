import { valueAt } from '../../../../core/documents/json-value.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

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
