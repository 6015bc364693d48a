import * as z from 'zod/mini';
import type { JsonNode } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { shapeFindings } from '../../shape.js';
import { toolExample } from './example.js';

export function toolFormat() {
  const text = z.optional(z.string());
  const hint = z.optional(z.boolean());
  const schema = z.object({ type: z.literal('object') });
  const icon = z.object({
    src: z.string().check(z.regex(/^(?:https?:\/\/|data:)/i, 'must be an https or data: URL')),
    mimeType: text,
    sizes: z.optional(z.array(z.string())),
    theme: z.optional(z.enum(['light', 'dark'])),
  });
  return z.object({
    name: z.string(),
    title: text,
    description: text,
    inputSchema: schema,
    outputSchema: z.optional(schema),
    icons: z.optional(z.array(icon)),
    annotations: z.optional(
      z.object({ title: text, readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint }),
    ),
    execution: z.optional(z.object({ taskSupport: z.optional(z.enum(['forbidden', 'optional', 'required'])) })),
    _meta: z.optional(z.object({})),
  });
}

export const invalidTool: Rule<JsonNode[]> = {
  code: 'tool/invalid',
  example: toolExample({ inputSchema: { type: 'string' } }),
  *check(tools) {
    const format = toolFormat();
    for (const { value, path } of tools) yield* shapeFindings(format, value, path);
  },
};
