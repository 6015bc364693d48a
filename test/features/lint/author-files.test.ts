import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LISTING_RULES, TOOL_RULES } from '../../../src/features/lint/all-rules.js';
import { lintAuthorFile } from '../../../src/features/lint/author-files.js';
import { listing } from '../../support/registry.js';

const lint = (data, file = 'data.json') => lintAuthorFile(file, JSON.stringify(data, null, 2));
const findings = (data, file) => lint(data, file).map(({ severity, code, path }) => `${severity} ${code} ${path}`);
const tool = (changes = {}) => ({ name: 'find', inputSchema: { type: 'object' }, ...changes });
const draft = (number) => ({ $schema: `http://json-schema.org/draft-0${number}/schema#` });
const withProperty = (a, rest = {}) => tool({ inputSchema: { type: 'object', properties: { a }, ...rest } });

test.each([...LISTING_RULES, ...TOOL_RULES])('$code reports its bad example alone', ({ code, example }) => {
  expect(lintAuthorFile(example.file, example.bad).map((each) => each.code)).toEqual([code]);
  expect(lintAuthorFile(example.file, example.good)).toEqual([]);
});

test.each([
  ['package.json', { name: 'a', version: '1.0.0', description: 'b', packages: ['x/*'] }],
  ['server.json', { port: 80, name: 'web' }],
  ['server.json', { $schema: 'https://example.com/server.schema.json', name: 'web', packages: [] }],
  ['server.json', []],
  ['tools.json', [{ name: 'a', description: 'b', parameters: {} }]],
  ['tools.json', { tools: [{ name: 'a', description: 'b', input_schema: {} }] }],
  ['data.json', { tools: ['hammer'] }],
  ['data.json', { name: 'a', description: 'b' }],
  ['data.json', null],
])('%s with %j is not ours', (file, data) => expect(lint(data, file)).toBeUndefined());

test.each([
  [tool({ name: 'a b' }), '$'],
  [[tool({ name: '' })], '$[0]'],
  [{ tools: [tool({ name: 'a'.repeat(129) })] }, '$.tools[0]'],
  [{ jsonrpc: '2.0', id: 1, result: { tools: [tool({ name: 'é' })] } }, '$.result.tools[0]'],
])('finds the tool in form %#', (data, path) => expect(findings(data)).toEqual([`warning tool/name ${path}.name`]));

test.each([
  [tool({ inputSchema: null }), 'tool/invalid $.inputSchema'],
  [[tool(), { name: 'other' }], 'tool/invalid $[1].inputSchema'],
  [tool({ outputSchema: { type: 'array' } }), 'tool/invalid $.outputSchema.type'],
  [tool({ annotations: { readOnlyHint: 'yes' } }), 'tool/invalid $.annotations.readOnlyHint'],
  [tool({ icons: [{ src: 'javascript:x' }] }), 'tool/invalid $.icons[0].src'],
  [withProperty({ anyOf: [{ type: 'text' }] }), 'tool/schema $.inputSchema.properties.a.anyOf[0].type'],
  [withProperty({ items: [{}] }), 'tool/schema $.inputSchema.properties.a.items'],
  [withProperty({ type: ['string', 'text'] }), 'tool/schema $.inputSchema.properties.a.type[1]'],
  [withProperty({ $defs: { 0: { minLength: -1 } } }), 'tool/schema $.inputSchema.properties.a["$defs"]["0"].minLength'],
  [withProperty({ exclusiveMinimum: true }, draft(7)), 'tool/schema $.inputSchema.properties.a.exclusiveMinimum'],
  [withProperty({ items: [{ type: 1 }] }, draft(7)), 'tool/schema $.inputSchema.properties.a.items[0].type'],
  [listing({}, { description: 'x'.repeat(101) }), 'listing/invalid $.description'],
  [listing({ transport: { type: 'http' } }), 'listing/invalid $.packages[0].transport.type'],
  [listing({ packageArguments: [{ type: 'positional' }] }), 'listing/invalid $.packages[0].packageArguments[0]'],
  [listing({}, { version: '1.x' }), 'listing/version-range $.version'],
])('error %#', (data, finding) => expect(findings(data)).toEqual([`error ${finding}`]));

test.each([
  withProperty({ items: [{}] }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
  withProperty({ $id: '#a' }, draft(7)),
  withProperty({ $anchor: '1 a', dependentRequired: 3 }, draft(7)),
  withProperty({ minimum: 0, exclusiveMinimum: true }, draft(4)),
  withProperty({ type: 1 }, { $schema: 'https://example.com/own-dialect' }),
  withProperty({ type: ['string', 'null'], properties: { type: {}, required: true }, default: { type: 1 } }),
  listing({}, { description: '📝'.repeat(100), version: '1.0.0-x.1' }),
  listing({
    transport: { type: 'sse', url: 'http://localhost:{port}' },
    packageArguments: [{ type: 'named', name: '--port' }],
  }),
])('clean %#', (data) => expect(lint(data)).toEqual([]));

test('messages say what to change', () => {
  const messages = lint(
    { name: 'com.example/a', version: '1.0.0', remotes: [{ type: 'ws', url: 'https://example.com' }] },
    'server.json',
  );
  expect(messages.map(({ message }) => message)).toEqual([
    'Add "description", which is required.',
    '"type" must be "streamable-http" or "sse".',
  ]);
});

test('messages about a schema name the keyword, and never its value', () => {
  const type = [{ valueOf: 'hidden' }, { valueOf: 'hidden' }];
  const schema = { required: 'hidden', items: ['hidden'], properties: { 'a/b~': 'hidden' }, minLength: -1, type };
  const types = 'one of array, boolean, integer, null, number, object, string';
  expect(lint(withProperty(schema)).map(({ message }) => message)).toEqual([
    '"items" must be a schema, such as {"type": "string"}. For a tuple, write "prefixItems".',
    '"a/b~" must be a schema, such as {"type": "string"}.',
    `Item 1 of "type" must be ${types}.`,
    `Item 2 of "type" must be ${types}.`,
    '"minLength" must be >= 0.',
    '"required" must be of type array. List the names of the required properties beside "properties".',
  ]);
});

test('a schema with 50,000 mistakes has each reported', () => {
  const properties = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`k${index}`, { type: 'text' }]));
  expect(lint(withProperty({ properties }))).toHaveLength(50_000);
});

test('any value under any key gives findings with a position', () => {
  const key = fc.constantFrom(
    'name',
    'version',
    'transport',
    'packageArguments',
    'remotes',
    '_meta',
    'icons',
    'outputSchema',
    '__proto__',
  );
  const property = fc.property(key, fc.jsonValue(), (name, value) => {
    const change = { [name]: value };
    const all = [listing(change, change), [tool(), tool(change)]].flatMap((data) => lint(data, 'server.json') ?? []);
    expect(all.filter(({ line }) => !(line >= 1))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 100) });
});
