import { isEvidenced, USE_MANIFEST } from '../../advice.js';
import { entryExample } from '../../rule.js';
import type { EntryRule } from '../../subjects.js';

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
