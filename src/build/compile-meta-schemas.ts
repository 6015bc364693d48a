import fs from 'node:fs';
import { _ } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';

const DIALECTS = { '2019-09': Ajv2019, '2020-12': Ajv2020 };

/**
 * Writes Ajv's checks of JSON Schema as plain code, since Ajv compiles with eval and the web page's policy forbids that.
 * Returns a file of Ajv, for the licence notices.
 */
export function compileMetaSchemas(): string {
  for (const [dialect, Ajv] of Object.entries(DIALECTS)) {
    const ajv = new Ajv({ allErrors: true, inlineRefs: false, code: { source: true, esm: true } });
    // Only lists of strings must be unique. Ajv's own check compares each pair, and throws on the key "valueOf".
    ajv.removeKeyword('uniqueItems').addKeyword({
      keyword: 'uniqueItems',
      type: 'array',
      error: { message: 'must NOT have duplicate items' },
      code: (context) => context.fail(_`new Set(${context.data}).size < ${context.data}.length`),
    });
    const code = standalone(ajv, ajv.getSchema(`https://json-schema.org/draft/${dialect}/schema`))
      // Copying the list for each error takes a minute on a schema with 50,000 of them.
      .replaceAll(/vErrors\.concat\((.+?)\)/g, '($1.forEach((error) => vErrors.push(error)), vErrors)');
    fs.writeFileSync(`src/features/lint/rules/tools/draft-${dialect}.generated.ts`, `// @ts-nocheck\n${code}`);
  }
  return 'node_modules/ajv/package.json';
}
