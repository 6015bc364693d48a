import { replaceSpan } from '../../fixes.js';
import type { Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';
import { rejection } from './notation.js';

export const comment: Rule<HostFile> = {
  code: 'syntax/comment',
  example: {
    file: '.mcp.json',
    bad: '// For the notes team\n{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  *check(file) {
    const rejected = rejection(file, 'comments');
    if (!rejected) return;
    for (const at of file.document.notation().comments) {
      const message = `${rejected.verdict} a comment in it. Remove the comment.`;
      yield { message, path: [], at, severity: rejected.severity, fix: replaceSpan('Remove the comment', at, '') };
    }
  },
};
