import { nameFault } from '../../../../core/host-config/acceptance.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const reservedName: Rule<Entry> = {
  code: 'name/reserved',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "workspace": { "command": "notes-mcp" } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  *check({ name, path, target }) {
    const fault = nameFault(target.harness, name);
    if (fault?.code === 'name/reserved') yield { message: fault.message, path, at: 'key' };
  },
};
