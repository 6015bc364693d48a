import type { Document } from '../../../../core/documents/document.js';
import { quote } from '../../../../core/secrets/quote.js';
import { textAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';

export const duplicateName: Rule<Document> = {
  code: 'tool/duplicate-name',
  example: toolExample([{}, {}], [{}, { name: 'list_notes' }]),
  *check(document) {
    const seen = new Set<string>();
    for (const tool of toolsIn(document.value)) {
      const name = textAt(tool, 'name');
      if (name === undefined) continue;
      if (seen.has(name))
        yield {
          message: `An earlier tool is also called ${quote(name)}. Rename one of them.`,
          path: [...tool.path, 'name'],
        };
      seen.add(name);
    }
  },
};
