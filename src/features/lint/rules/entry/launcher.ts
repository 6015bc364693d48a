import { entryExample } from '../../rule.js';
import type { EntryRule } from '../../subjects.js';

export const invalidLauncher: EntryRule = {
  code: 'launcher/invalid',
  anyHost: true,
  example: entryExample(
    '{ "command": "mcpform", "args": ["run", "notes-mcp"] }',
    '{ "command": "mcpform", "args": ["run", "--", "notes-mcp"] }',
  ),
  *check({ launcherProblem, path, target }) {
    if (!launcherProblem) return;
    yield {
      message: launcherProblem.message,
      path: [...path, target.harness.entry.stdio.argsInCommand ? 'command' : 'args'],
      at: 'key',
    };
  },
};
