import { member } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import type { FileRule } from '../../subjects.js';

export const duplicate: FileRule = {
  code: 'name/duplicate',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "notes-mcp" }, "notes": { "command": "wiki-mcp" } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" }, "wiki": { "command": "wiki-mcp" } } }',
  },
  *check({ document, target }) {
    const { rootKey } = target.harness;
    const isBare = target.facts.bareMap && member(document.value, rootKey) === undefined;
    for (const { path, first, again } of document.notation().duplicates) {
      const root = path.indexOf(rootKey);
      if (root === -1 && !isBare) continue;
      const key = quote(String(path.at(-1)));
      const message = `${key} is already on line ${document.placeOf(first).line}, and only the last one counts. Remove or rename one.`;
      yield { message, path, at: again, severity: path.length <= root + 2 ? 'error' : 'warning' };
    }
  },
};
