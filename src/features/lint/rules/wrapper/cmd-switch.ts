import { isCmd } from '../../../../core/wrappers/shells.js';
import { replaceString } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const cmdSwitch: Rule<Server> = {
  code: 'wrapper/cmd-switch',
  anyHost: true,
  example: {
    file: 'claude_desktop_config.json',
    bad: '{ "mcpServers": { "notes": { "command": "cmd", "args": ["C:/", "npx", "notes-mcp"] } } }',
    good: '{ "mcpServers": { "notes": { "command": "cmd", "args": ["/c", "npx", "notes-mcp"] } } }',
  },
  *check({ document, words: [command, first] }) {
    if (!command || !first || !isCmd(command.text) || !/^c:[/\\]$/i.test(first.text)) return;
    yield {
      message: 'cmd gets a drive path in place of its switch. Write "/c".',
      path: first.path,
      fix: replaceString('Write "/c"', document, first.path, '/c'),
    };
  },
};
