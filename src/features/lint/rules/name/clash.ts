import { sameJson } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/quote.js';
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
  *check({ harness, entry, other, otherPlace, kinds, declaredForBoth }) {
    const { scopeClash } = harness.loading;
    if (!kinds[0] || declaredForBoth || sameJson(entry.value, other.value)) return;
    if (scopeClash === 'deep-merge' && kinds[1] && kinds[0] !== kinds[1]) return;
    const outcome = {
      replace: 'uses only this one here',
      'deep-merge': 'merges this one over it, key by key',
      unknown: 'may use either',
    }[scopeClash];
    const message = `${quote(entry.name)} is also in ${otherPlace}, and ${harness.name} ${outcome}. Rename or remove one.`;
    yield { message, path: entry.path, at: 'key' };
  },
};
