import { replaceSpan } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';
import { rejection } from './notation.js';

export const bom: Rule<HostFile> = {
  code: 'syntax/bom',
  example: {
    file: '.gemini/settings.json',
    bad: '\uFEFF{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  *check(file) {
    const rejected = rejection(file, 'bom');
    if (!rejected || !file.document.text.startsWith('\uFEFF')) return;
    const at = { start: 0, end: 1 };
    const message = `${rejected.verdict} a byte order mark at its start. Save it as UTF-8 without one.`;
    yield { message, path: [], at, severity: rejected.severity, fix: replaceSpan('Remove the mark', at, '') };
  },
};
