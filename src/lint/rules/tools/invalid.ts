import * as z from 'zod';
import type { Document } from '../../../documents/document.js';
import type { Rule } from '../../rule.js';
import { shapeFindings } from '../../shape.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';

function toolFormat() {
  const text = z.string().optional();
  const hint = z.boolean().optional();
  const schema = z.object({ type: z.literal('object') });
  const icon = z.object({
    src: z.string().regex(/^(?:https?:\/\/|data:)/i, 'must be an https or data: URL'),
    mimeType: text,
    sizes: z.array(z.string()).optional(),
    theme: z.enum(['light', 'dark']).optional(),
  });
  return z.object({
    name: z.string(),
    title: text,
    description: text,
    inputSchema: schema,
    outputSchema: schema.optional(),
    icons: z.array(icon).optional(),
    annotations: z
      .object({ title: text, readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint })
      .optional(),
    execution: z.object({ taskSupport: z.enum(['forbidden', 'optional', 'required']).optional() }).optional(),
    _meta: z.object({}).optional(),
  });
}

export const invalid: Rule<Document> = {
  code: 'tool/invalid',
  severity: 'error',
  explanation:
    'A key of a tool definition is missing, or has the wrong type for the MCP specification of 2025-11-25. A tool must have a `name` and an `inputSchema`, and both of its schemas must have the type `object`.',
  example: toolExample({ inputSchema: { type: 'string' } }),
  *check(document) {
    const format = toolFormat();
    for (const { value, path } of toolsIn(document.value)) yield* shapeFindings(format, value, path);
  },
};
