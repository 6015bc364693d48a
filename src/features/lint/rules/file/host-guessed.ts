import type { Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';

export const hostGuessed: Rule<HostFile> = {
  code: 'file/host-guessed',
  severity: 'info',
  explanation:
    'Neither the path nor the content tells which host the file is for. It is checked against the host that suits ' +
    'it best, and findings that depend on the host are warnings at most. Name the host with `--host`.',
  example: {
    file: 'servers.json',
    bad: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
    good: '{ "context_servers": { "notes": { "command": "notes-mcp", "args": [] } } }',
  },
  *check({ basis, target }) {
    if (basis !== 'guess') return;
    yield {
      message: `This file suits several hosts, and was checked for ${target.harness.name}. Name the host with --host.`,
      path: [],
    };
  },
};
