import { urlParts } from '../../../../core/host-config/url.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const urlScheme: Rule<Server> = {
  code: 'url/scheme',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "http", "url": "wss://mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "ws", "url": "wss://mcp.example.com/mcp" } } }',
  },
  *check({ launch }) {
    if (launch.kind !== 'remote') return;
    const { scheme } = urlParts(launch.url.text);
    const plain = launch.transport === 'ws' ? 'ws' : 'http';
    if (scheme === undefined || scheme === plain || scheme === `${plain}s`) return;
    yield {
      message: `The ${launch.transport} transport needs a URL that starts with ${plain}s:// or ${plain}://. Change the URL or the transport.`,
      path: launch.url.path,
      severity: scheme === 'unix' || scheme === 'pipe' ? 'warning' : 'error',
    };
  },
};
