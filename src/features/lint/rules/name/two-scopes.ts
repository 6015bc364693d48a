// One name in two scopes of a host.
import { sameJson } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import { costOfBadEntry } from '../../advice.js';
import type { Overlap } from '../../overlaps.js';
import type { Rule } from '../../rule.js';

export const clash: Rule<Overlap> = {
  code: 'name/clash',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
    good: '{ "mcpServers": { "team-notes": { "command": "notes-mcp" } } }',
    beside: {
      '~/.claude.json': '{ "mcpServers": { "notes": { "type": "http", "url": "https://mcp.example.com/mcp" } } }',
    },
  },
  *check({ harness, entry, other, otherPlace, isComplete, mergesKinds, declaredForBoth }) {
    if (!isComplete || mergesKinds || declaredForBoth || sameJson(entry.value, other.value)) return;
    const outcome = {
      replace: 'uses only this one here',
      'deep-merge': 'merges this one over it, key by key',
      unknown: 'may use either',
    }[harness.loading.scopeClash];
    const message = `${quote(entry.name)} is also in ${otherPlace}, and ${harness.name} ${outcome}. Rename or remove one.`;
    yield { message, path: entry.path, at: 'key' };
  },
};

export const fatalMerge: Rule<Overlap> = {
  code: 'name/fatal-merge',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers.notes]\ncommand = "notes-mcp"',
    good: '[mcp_servers.local-notes]\ncommand = "notes-mcp"',
    beside: { '~/.codex/config.toml': '[mcp_servers.notes]\nurl = "https://mcp.example.com/mcp"' },
  },
  *check({ harness, entry, otherPlace, mergesKinds }) {
    if (!mergesKinds) return;
    const isFatal = harness.entry.commandAndUrl === 'invalid';
    const message =
      `${harness.name} merges ${quote(entry.name)} with the one in ${otherPlace}, which gives it both a command and a URL. ` +
      `Rename one.${isFatal ? costOfBadEntry(harness) : ''}`;
    yield { message, path: entry.path, at: 'key', severity: isFatal ? 'error' : 'warning' };
  },
};
