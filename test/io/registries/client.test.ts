import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/diagnostics/limits.js';
import { fetchListing, searchListings } from '../../../src/io/registries/client.js';
import { openRegistry } from '../../../src/io/registries/request.js';
import { listing, row, serve, serveRegistry } from '../../support/registry.js';
import { sandbox } from '../../support/sandbox.js';

const codeOf = (promise) =>
  promise.then(
    () => 'none',
    (failure) => failure.diagnostics[0].code,
  );
const named = (name, rest = {}) => listing({}, { name: `com.example/${name}`, ...rest });

test('asks for the latest or a given version, with both encoded', async () => {
  const { env, requests } = await serveRegistry([row(named('notes', { version: '1.0.0+a' })), row(named('notes'))]);
  expect((await fetchListing(openRegistry(env), 'com.example/notes')).version).toBe('1.2.3');
  const withRoot = { MCP_REGISTRY_URL: `${env.MCP_REGISTRY_URL}/v0.1/` };
  expect((await fetchListing(openRegistry(withRoot), 'com.example/notes@1.0.0+a')).version).toBe('1.0.0+a');
  expect(requests).toEqual([
    '/v0.1/servers/com.example%2Fnotes/versions/latest',
    '/v0.1/servers/com.example%2Fnotes/versions/1.0.0%2Ba',
  ]);
});

test.each([
  ['com.example/other', 'registry/not-found'],
  ['com.example/gone@9', 'registry/not-found'],
  ['com.example/gone', 'registry/deleted'],
  ['gone', 'usage/invalid'],
  ['com.example/gone@..', 'usage/invalid'],
])('%s gives %s', async (id, code) => {
  const { env } = await serveRegistry([row(named('gone'), 'deleted')]);
  expect(await codeOf(fetchListing(openRegistry(env), id))).toBe(code);
});

test.each([
  ['a failure', (reply) => reply.writeHead(503).end(), 'registry/status'],
  ['a redirect', (reply) => reply.writeHead(302, { location: '/elsewhere' }).end(), 'registry/status'],
  ['a web page', (reply) => reply.end('<html>'), 'registry/reply'],
  ['other JSON', (reply) => reply.end('[]'), 'registry/reply'],
  ['another listing', (reply) => reply.end(JSON.stringify(row(named('other')))), 'registry/reply'],
  ['too much', (reply) => reply.end(' '.repeat(LIMITS.registryReplyBytes + 1)), 'limit/size'],
])('refuses %s', async (_, answer, code) => {
  const { env, requests } = await serve((_, reply) => void answer(reply));
  expect(await codeOf(fetchListing(openRegistry(env), 'com.example/notes'))).toBe(code);
  expect(requests).toHaveLength(1);
});

test('gives up on a reply that never ends, and on a closed port', async () => {
  const { env, close } = await serve((_, reply) => void reply.write('{'));
  expect(await codeOf(fetchListing(openRegistry(env, 200), 'com.example/notes'))).toBe('registry/timeout');
  await close();
  expect(await codeOf(fetchListing(openRegistry(env), 'com.example/notes'))).toBe('registry/unreachable');
});

test.each([
  ['repeats', () => 'same', 2],
  ['never ends', (count) => `page ${count}`, LIMITS.registryPages],
])('stops at a cursor that %s', async (_, cursor, pages) => {
  const { env, requests } = await serve(() => ({
    servers: [row(listing())],
    metadata: { nextCursor: cursor(requests.length) },
  }));
  const { found, diagnostics } = await searchListings(openRegistry(env), 'notes', 50);
  expect([found.length, diagnostics[0].code, requests.length]).toEqual([1, 'registry/incomplete', pages]);
});

test('search pages through the matches and prints them as text', async () => {
  const { env } = await serveRegistry([
    row(named('db-a', { description: 'Red\u001b[31m\ntext' })),
    row(named('db-b'), 'deprecated'),
    row(named('db-c'), 'deleted'),
    row(named('mail')),
    row(named('db-d', { packages: [] })),
  ]);
  const box = sandbox();
  const { status, stdout } = await box.run(['search', 'db'], { env });
  expect(status).toBe(0);
  expect(stdout.split('\n').slice(0, 5)).toEqual([
    'com.example/db-a 1.2.3 (npm)',
    '  Red\\u001b[31m text',
    'com.example/db-b 1.2.3 (npm) deprecated',
    '  Keeps notes',
    'com.example/db-d 1.2.3 (cannot be added)',
  ]);
  const limited = JSON.parse((await box.run(['search', 'db', '--limit', '1', '--json'], { env })).stdout);
  expect(limited).toMatchObject({
    servers: [{ name: 'com.example/db-a', via: ['npm'] }],
    diagnostics: [{ code: 'registry/more' }],
  });
});

test('a term that the registry finds too short is named as the cause', async () => {
  const { env } = await serve((_, response) => void response.writeHead(400).end());
  await expect(searchListings(openRegistry(env), 'db', 10)).rejects.toThrow('three characters');
  await expect(searchListings(openRegistry(env), 'notes', 10)).rejects.toThrow('Check MCP_REGISTRY_URL');
});
