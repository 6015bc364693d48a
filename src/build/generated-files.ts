import * as z from 'zod';
import { manifestJsonSchema } from '../core/manifest/json-schema.js';
import { harnessSchema } from '../core/matrix/schema.js';
import { ledgerSchemas } from '../io/workspace/ledger-format.js';
import { compatibilityPage } from './compatibility-page.js';
import { diagnosticsPage } from './diagnostics-page.js';

function jsonSchema(title: string, schema: z.core.$ZodType): string {
  return `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) }, null, 2)}\n`;
}

/** Committed files that are made from the source, by path. A test keeps them current. */
export const GENERATED_FILES: Record<string, () => string> = {
  'schemas/lock.schema.json': () => jsonSchema('mcpform lock', ledgerSchemas().lock),
  'docs/diagnostics.md': diagnosticsPage,
  'docs/compatibility.md': () => compatibilityPage(),
  'schemas/harness.schema.json': () => jsonSchema('mcpform harness', harnessSchema),
  'schemas/mcpform.schema.json': () => manifestJsonSchema(),
};
