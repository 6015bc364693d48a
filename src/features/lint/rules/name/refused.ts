// Names that a host does not take.
import type { ErrorCode } from '../../../../core/diagnostics/codes.js';
import { nameFault } from '../../../../core/host-config/acceptance.js';
import type { Finding } from '../../rule.js';
import type { EntryRule, LintedEntry } from '../../subjects.js';

export const invalidName: EntryRule = {
  code: 'name/invalid',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers."Team Notes"]\ncommand = "notes-mcp"',
    good: '[mcp_servers.team-notes]\ncommand = "notes-mcp"',
  },
  check: (entry) => refusal(entry, 'name/invalid'),
};

export const reservedName: EntryRule = {
  code: 'name/reserved',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "workspace": { "command": "notes-mcp" } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  check: (entry) => refusal(entry, 'name/reserved'),
};

function refusal({ name, path, target }: LintedEntry, code: ErrorCode): Finding[] {
  const fault = nameFault(target.harness, name);
  return fault?.code === code ? [{ message: fault.message, path, at: 'key' }] : [];
}
