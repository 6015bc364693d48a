import type { Document } from '../../../../core/documents/document.js';
import { quote } from '../../../../core/secrets/quote.js';
import { textAt } from '../../located.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';

export const toolName: Rule<Document> = {
  code: 'tool/name',
  example: toolExample({ name: 'find notes' }),
  *check(document) {
    for (const tool of toolsIn(document.value)) {
      const name = textAt(tool, 'name');
      if (name !== undefined && !/^[\w.-]{1,128}$/.test(name))
        yield {
          message: `Rename ${quote(name)}: use 1 to 128 ASCII letters, digits, _, - and dots.`,
          path: [...tool.path, 'name'],
        };
    }
  },
};
