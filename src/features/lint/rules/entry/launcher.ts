import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const invalidLauncher: Rule<Entry> = {
  code: 'launcher/invalid',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "mcpform", "args": ["run", "notes-mcp"] } } }',
    good: '{ "mcpServers": { "notes": { "command": "mcpform", "args": ["run", "--", "notes-mcp"] } } }',
  },
  *check({ launcherProblem, path, target }) {
    if (!launcherProblem) return;
    yield {
      message: launcherProblem.message,
      path: [...path, target.harness.entry.stdio.argsInCommand ? 'command' : 'args'],
      at: 'key',
    };
  },
};
