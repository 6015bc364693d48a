import type { FileRule } from '../../subjects.js';

export const hostGuessed: FileRule = {
  code: 'file/host-guessed',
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
