import { urlParts } from '../../../../core/host-config/url.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const invalidUrl: Rule<Server> = {
  code: 'url/invalid',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "http", "url": "mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
  },
  *check({ launch }) {
    if (launch.kind !== 'remote') return;
    const { isValid, scheme } = urlParts(launch.url.text);
    if (isValid) return;
    const advice = scheme
      ? 'Check its host name and port.'
      : 'Write a whole one, which starts with a scheme such as https://.';
    yield { message: `The URL is ${launch.url.text === '' ? 'empty' : 'not valid'}. ${advice}`, path: launch.url.path };
  },
};
