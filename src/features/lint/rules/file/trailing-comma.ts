import { replaceSpan } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';
import { rejection } from './notation.js';

export const trailingComma: Rule<HostFile> = {
  code: 'syntax/trailing-comma',
  example: {
    file: '.gemini/settings.json',
    bad: '{ "mcpServers": { "notes": { "command": "notes-mcp", } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  *check(file) {
    const rejected = rejection(file, 'trailingCommas');
    if (!rejected) return;
    for (const at of file.document.notation().trailingCommas) {
      const message = `${rejected.verdict} a trailing comma in it. Remove the comma.`;
      yield { message, path: [], at, severity: rejected.severity, fix: replaceSpan('Remove the comma', at, '') };
    }
  },
};
