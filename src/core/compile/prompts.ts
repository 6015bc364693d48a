import type { JsonObject } from '../documents/json-value.js';
import type { Variable } from '../manifest/manifest.js';
import type { Harness } from '../matrix/schema.js';

/** The declaration by which a host asks its user for a variable. */
export function promptDeclaration(harness: Harness, name: string, variable: Variable, required: boolean): JsonObject {
  const description = variable.description ?? name;
  return harness.prompts?.style === 'list'
    ? { type: 'promptString', id: name, description, password: variable.secret }
    : { type: 'string', title: name, description, sensitive: variable.secret, required };
}
