import { nameFault } from '../../../../core/host-config/acceptance.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const invalidName: Rule<Entry> = {
  code: 'name/invalid',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers."Team Notes"]\ncommand = "notes-mcp"',
    good: '[mcp_servers.team-notes]\ncommand = "notes-mcp"',
  },
  *check({ name, path, target }) {
    const fault = nameFault(target.harness, name);
    if (fault?.code === 'name/invalid') yield { message: fault.message, path, at: 'key' };
  },
};
