import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const cmdShared: Rule<Server> = {
  code: 'wrapper/cmd-shared',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "cmd", "args": ["/c", "npx", "notes-mcp"] } } }',
    good: '{ "mcpServers": { "notes": { "command": "npx", "args": ["notes-mcp"] } } }',
  },
  *check({ words: [command], commandLine, target }) {
    if (!command || target?.scope.personal || commandLine.shells[0]?.kind !== 'cmd') return;
    yield {
      message:
        '"cmd /c" works only on Windows, and this file is shared. Call the program itself, and keep the wrapper in your own user config.',
      path: command.path,
    };
  },
};
