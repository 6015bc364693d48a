import { replaceSpan } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';
import { rejection } from './notation.js';

export const bom: Rule<HostFile> = {
  code: 'syntax/bom',
  severity: 'error',
  explanation:
    'The file starts with a byte order mark, which this host does not accept. The mark is invisible in most ' +
    'editors; Windows PowerShell 5.1 writes one. Where it is unknown whether the host accepts it, this is a ' +
    'warning.',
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
