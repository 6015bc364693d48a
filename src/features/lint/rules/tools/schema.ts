// Checks a schema against its meta-schema, with the validators that the build has Ajv generate.
import type { ErrorObject, ValidateFunction } from 'ajv';
import type { JsonObject, KeyPath } from '../../../../core/documents/json-value.js';
import { isList, isObject, member, valueAt } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import type { JsonNode } from '../../json-node.js';
import type { Finding, Rule } from '../../rule.js';
import validate2019 from './draft-2019-09.generated.js';
import validate2020 from './draft-2020-12.generated.js';
import { toolExample } from './example.js';

const LATER_KEYWORD =
  /(?<!\/properties)\/(?:\$(?:id|anchor|defs|recursive\w+|vocabulary)|(?:dependent|unevaluated)\w+|m(?:in|ax)Contains|deprecated|contentSchema)(?:\/|$)/;

/** Drafts 4 to 7 are checked as 2019-09, less the keywords that they lack or in which they allow more. */
const DIALECTS = [
  { name: /2020-12/, validate: validate2020 },
  { name: /2019-09/, validate: validate2019 },
  { name: /draft-0[67]/, validate: validate2019, except: [LATER_KEYWORD] },
  { name: /draft-04/, validate: validate2019, except: [LATER_KEYWORD, /\/exclusiveM(?:in|ax)imum$/] },
];

const ADVICE = new Map([
  ['required', ' List the names of the required properties beside "properties".'],
  ['items', ' For a tuple, write "prefixItems".'],
]);

export const toolSchema: Rule<JsonNode[]> = {
  code: 'tool/schema',
  example: toolExample(
    { inputSchema: { type: 'object', properties: { query: { type: 'string', required: true } } } },
    { inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] } },
  ),
  *check(tools) {
    for (const { value, path } of tools) {
      for (const key of ['inputSchema', 'outputSchema']) {
        const root = member(value, key);
        if (isObject(root)) yield* schemaProblems(root, [...path, key]);
      }
    }
  },
};

function schemaProblems(root: JsonObject, base: KeyPath): Finding[] {
  const named = typeof root.$schema === 'string' ? root.$schema : '2020-12';
  const dialect = DIALECTS.find(({ name }) => name.test(named));
  if (!dialect) return [];
  const validate = dialect.validate as unknown as ValidateFunction;
  // The type of the root is a matter of the tool's own format.
  validate({ ...root, type: 'object' });
  const errors = oneForEachValue(validate.errors ?? []).filter(
    (error) => !dialect.except?.some((each) => each.test(error.instancePath)),
  );
  return errors.map((error) => {
    const path = pathOf(root, error.instancePath);
    return { message: messageOf(error, path), path: [...base, ...path] };
  });
}

/** Where a keyword has two forms, Ajv reports against both. The innermost error is the one that helps. */
function oneForEachValue(errors: readonly ErrorObject[]): ErrorObject[] {
  const first = new Map<string, ErrorObject>();
  for (const error of errors)
    if (!first.has(error.instancePath) || error.keyword.endsWith('Items')) first.set(error.instancePath, error);
  for (const { instancePath } of errors)
    for (const { index } of instancePath.matchAll(/\//g)) first.delete(instancePath.slice(0, index));
  return [...first.values()];
}

function pathOf(root: JsonObject, pointer: string): KeyPath {
  const path: (string | number)[] = [];
  for (const escaped of pointer.split('/').slice(1)) {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(isList(valueAt(root, path)) ? Number(key) : key);
  }
  return path;
}

/** Ajv's messages quote the meta-schema, never the value that is checked. */
function messageOf({ keyword, message, params }: ErrorObject, path: KeyPath): string {
  const last = path.at(-1) ?? '';
  const subject = typeof last === 'number' ? `Item ${last + 1} of ${quote(String(path.at(-2)))}` : quote(last);
  if (keyword === 'enum') return `${subject} must be one of ${params.allowedValues.join(', ')}.`;
  if (keyword !== 'type') return `${subject} ${message}.`;
  const wanted = Array.isArray(params.type) ? 'a schema, such as {"type": "string"}' : `of type ${params.type}`;
  return `${subject} must be ${wanted}.${ADVICE.get(String(last)) ?? ''}`;
}
