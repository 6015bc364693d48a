import { quote } from '../../../../core/secrets/quote.js';
import { costOfBadEntry } from '../../certainty.js';
import type { Overlap } from '../../overlaps.js';
import type { Rule } from '../../rule.js';

export const fatalMerge: Rule<Overlap> = {
  code: 'name/fatal-merge',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers.notes]\ncommand = "notes-mcp"',
    good: '[mcp_servers.local-notes]\ncommand = "notes-mcp"',
    beside: { '~/.codex/config.toml': '[mcp_servers.notes]\nurl = "https://mcp.example.com/mcp"' },
  },
  *check({ harness, entry, otherPlace, kinds }) {
    if (harness.loading.scopeClash !== 'deep-merge' || !kinds[0] || !kinds[1] || kinds[0] === kinds[1]) return;
    const isFatal = harness.entry.commandAndUrl === 'invalid';
    const message =
      `${harness.name} merges ${quote(entry.name)} with the one in ${otherPlace}, which gives it both a command and a URL. ` +
      `Rename one.${isFatal ? costOfBadEntry(harness) : ''}`;
    yield { message, path: entry.path, at: 'key', severity: isFatal ? 'error' : 'warning' };
  },
};
