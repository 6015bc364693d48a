import { urlParts } from '../../../../core/host-config/url.js';
import { programName } from '../../../../core/wrappers/expanders.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

const LOOPBACK = /(?:^|\.)localhost\.?$|^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;

export const plainHttp: Rule<Server> = {
  code: 'url/plain-http',
  severity: 'warning',
  explanation:
    'The server is on another machine and is reached without encryption, so headers and data can be read on the ' +
    'way. It is an error where the host refuses such a URL.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "type": "http", "url": "http://mcp.example.com/mcp" } } }',
    good: '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
  },
  *check({ launch, words, target }) {
    const bridge = words.findIndex(({ text }) => /^mcp-remote(?:@|$)/.test(programName(text)));
    const bridged = words.find(({ text }, index) => bridge !== -1 && index > bridge && /^https?:/i.test(text));
    const url = launch.kind === 'remote' ? launch.url : bridged;
    if (!url) return;
    const { scheme, hostname } = urlParts(url.text);
    if ((scheme !== 'http' && scheme !== 'ws') || hostname === undefined || LOOPBACK.test(hostname)) return;
    const hostConnects = typeof url.path.at(-1) === 'string';
    const refuser = hostConnects && target?.harness.url?.plainHttp === 'loopback' ? target.harness.name : undefined;
    const problem = refuser
      ? `${refuser} refuses plain ${scheme} to another machine`
      : `Plain ${scheme} to another machine can be read on the way`;
    yield { message: `${problem}. Use ${scheme}s://.`, path: url.path, severity: refuser ? 'error' : 'warning' };
  },
};
