import { matches } from '../../../../core/host-config/field-facts.js';
import { quote, type Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const invalidName: Rule<Entry> = {
  code: 'name/invalid',
  severity: 'error',
  explanation: "The server's name holds a character that this host rejects.",
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers."Team Notes"]\ncommand = "notes-mcp"',
    good: '[mcp_servers.team-notes]\ncommand = "notes-mcp"',
  },
  *check({ name, path, target: { harness } }) {
    const { pattern } = harness.names;
    if (!pattern || matches(pattern, name)) return;
    yield {
      message: `${harness.name} rejects the name ${quote(name)}. Rename the server to match ${pattern}.`,
      path,
      at: 'key',
    };
  },
};
