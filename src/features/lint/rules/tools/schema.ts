import type { Document } from '../../../../core/documents/document.js';
import { isObject, member } from '../../../../core/documents/json-value.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';
import { schemaProblems } from './json-schema.js';

export const schema: Rule<Document> = {
  code: 'tool/schema',
  severity: 'error',
  explanation:
    "A tool's schemas must be valid JSON Schema, in the dialect that `$schema` names or else in 2020-12. The value of each standard keyword is checked, and references are not followed.",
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
