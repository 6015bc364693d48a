// What JSON Schema asks of the value of each keyword.
import type { KeyPath } from '../../../../core/diagnostics/position.js';
import { isList, isObject, type Json, type JsonObject } from '../../../../core/documents/json-value.js';
import type { Finding } from '../../rule.js';

type Dialect = 'current' | 'tuples' | 'draft-04';
type Demand = readonly [keywords: string, wanted: string, test: (value: Json) => boolean];

const TYPES: readonly Json[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

const isText = (value: Json): boolean => typeof value === 'string';
const isSetOf = (value: Json, test: (item: Json) => boolean): boolean =>
  isList(value) && value.every(test) && new Set(value).size === value.length;
const isType = (value: Json): boolean => TYPES.includes(value);

const ONE_SCHEMA =
  'items additionalProperties unevaluatedProperties unevaluatedItems propertyNames contains not if then else';
const SCHEMA_LISTS = 'allOf anyOf oneOf prefixItems';
const SCHEMA_MAPS = 'properties patternProperties dependentSchemas $defs definitions';

const DEMANDS: readonly Demand[] = [
  [
    'type',
    `one of ${TYPES.join(', ')}, or a list of them`,
    (value) => isType(value) || (isSetOf(value, isType) && isList(value) && value.length > 0),
  ],
  ['required', 'a list of different property names, beside "properties"', (value) => isSetOf(value, isText)],
  ['$schema $id $ref $comment title description format pattern', 'a string', isText],
  ['minimum maximum exclusiveMinimum exclusiveMaximum', 'a number', (value) => typeof value === 'number'],
  ['multipleOf', 'a number above 0', (value) => typeof value === 'number' && value > 0],
  [
    'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains',
    'a whole number from 0 up',
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ],
  ['uniqueItems deprecated readOnly writeOnly', 'true or false', (value) => typeof value === 'boolean'],
  ['enum examples', 'a list', isList],
  [SCHEMA_LISTS, 'a list of at least one schema', (value) => isList(value) && value.length > 0],
  [SCHEMA_MAPS, 'an object of schemas', isObject],
];

const among = (keywords: string, keyword: string): boolean => keywords.split(' ').includes(keyword);

export function* schemaProblems(root: JsonObject, path: KeyPath): Iterable<Finding> {
  // The type of the root is a matter of the tool's own format.
  const { type: _, ...rest } = root;
  const named = typeof root.$schema === 'string' ? root.$schema : '2020-12';
  if (named.includes('2020-12')) yield* problems(rest, path, 'current');
  else if (named.includes('draft-04')) yield* problems(rest, path, 'draft-04');
  else if (/draft-0[67]|2019-09/.test(named)) yield* problems(rest, path, 'tuples');
}

function* problems(schema: Json, path: KeyPath, dialect: Dialect): Iterable<Finding> {
  if (typeof schema === 'boolean') return;
  if (!isObject(schema)) {
    const advice =
      isList(schema) && path.at(-1) === 'items'
        ? 'For a tuple, write "prefixItems".'
        : 'Write one such as {"type": "string"}.';
    yield { message: `A schema must be an object. ${advice}`, path };
    return;
  }
  for (const [keyword, value] of Object.entries(schema)) {
    const at = [...path, keyword];
    if (dialect === 'draft-04' && keyword.startsWith('exclusiveM')) continue;
    const [, wanted, test] = DEMANDS.find(([keywords]) => among(keywords, keyword)) ?? [];
    if (test && !test(value)) yield { message: `"${keyword}" must be ${wanted}.`, path: at };
    else if (isList(value) && (among(SCHEMA_LISTS, keyword) || (keyword === 'items' && dialect !== 'current'))) {
      for (const [index, item] of value.entries()) yield* problems(item, [...at, index], dialect);
    } else if (isObject(value) && among(SCHEMA_MAPS, keyword)) {
      for (const [name, item] of Object.entries(value)) yield* problems(item, [...at, name], dialect);
    } else if (among(ONE_SCHEMA, keyword)) yield* problems(value, at, dialect);
  }
}
