import { isReadableOnTheWay, plainHttpRefusal, urlParts } from '../../../../core/host-config/url.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const plainHttp: Rule<Server> = {
  code: 'url/plain-http',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "http", "url": "http://mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
  },
  *check({ launch, words, commandLine: { bridge }, target }) {
    const url = launch.kind === 'remote' ? launch.url : bridge?.url && { ...words[bridge.url.index], ...bridge.url };
    if (!url?.path) return;
    const hostConnects = target && typeof url.path.at(-1) === 'string';
    const refusal = hostConnects && plainHttpRefusal(target.harness, url.text);
    if (refusal) {
      yield { message: `${target.harness.name} ${refusal}. Use https://.`, path: url.path, severity: 'error' };
    } else if (isReadableOnTheWay(url.text)) {
      const { scheme } = urlParts(url.text);
      yield {
        message: `Plain ${scheme} to another machine can be read on the way. Use ${scheme}s://.`,
        path: url.path,
      };
    }
  },
};
