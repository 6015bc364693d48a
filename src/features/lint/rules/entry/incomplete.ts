import { sameJson } from '../../../../core/documents/json-value.js';
import { urlKeys } from '../../../../core/host-config/read-entry.js';
import { costOfBadEntry } from '../../certainty.js';
import { quote, type Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const incomplete: Rule<Entry> = {
  code: 'entry/incomplete',
  severity: 'error',
  anyHost: true,
  explanation:
    'The entry has neither a command nor a URL, or lacks another key that the host requires. In a host that ' +
    "merges scopes, a project entry may adjust a server that the user's config defines, so there it is a warning.",
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "args": ["notes-mcp"] } } }',
    good: '{ "mcpServers": { "notes": { "command": "npx", "args": ["notes-mcp"] } } }',
  },
  *check({ fields, read: { launch }, name, path, target: { harness, scope } }) {
    if (!fields) return;
    if (launch?.kind === 'local' && launch.command.text.trim() === '') {
      yield { message: 'The command is empty. Name the program to start.', path: [...path, ...launch.command.path] };
    } else if (launch?.kind === 'local' && harness.entry.stdio.argsRequired && !Object.hasOwn(fields, 'args')) {
      yield {
        message: `${harness.name} may need "args" even when there are none. Add "args": [].`,
        path,
        at: 'key',
        severity: 'warning',
      };
    }
    // A command or URL of the wrong type is another rule's finding.
    const keys = [...urlKeys(harness.entry), ...harness.entry.standaloneKeys];
    const hasCommand = Object.hasOwn(fields, 'command') && !sameJson(fields.command, []);
    if (launch || hasCommand || keys.some((key) => Object.hasOwn(fields, key))) return;
    const lack = `${quote(name)} has no "command" or "${harness.entry.http?.url ?? 'url'}"`;
    if (harness.loading.scopeClash === 'deep-merge' && !scope.global && Object.keys(fields).length > 0) {
      const message = `${lack}, so it is complete only for those whose own ${harness.name} config defines it. Add one, or move the entry there.`;
      yield { message, path, at: 'key', severity: 'warning' };
    } else yield { message: `${lack}. Add one.${costOfBadEntry(harness)}`, path, at: 'key' };
  },
};
