import type { Document } from '../../../../core/documents/document.js';
import { isObject, member } from '../../../../core/documents/json-value.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';
import { schemaProblems } from './json-schema.js';

export const schema: Rule<Document> = {
  code: 'tool/schema',
  example: toolExample(
    { inputSchema: { type: 'object', properties: { query: { type: 'string', required: true } } } },
    { inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] } },
  ),
  *check(document) {
    for (const { value, path } of toolsIn(document.value)) {
      for (const key of ['inputSchema', 'outputSchema']) {
        const root = member(value, key);
        if (isObject(root)) yield* schemaProblems(root, [...path, key]);
      }
    }
  },
};
