import { expect, test } from 'vitest';
import { orFail } from '../../../src/core/diagnostics/diagnostic.js';
import { createDocument, readDocument } from '../../../src/core/documents/read.js';
import { nothingOwned } from '../../../src/core/plan/claim.js';
import { planSection } from '../../../src/core/plan/plan-section.js';
import { NOTES, SECRET } from '../../support/manifests.js';
import { wantedFor } from '../../support/planning.js';
import { madeUpSite, sha256, targetOf } from '../../support/targets.js';

const FILE = '.mcp.json';
const TARGET = targetOf('claude-code');
const [OLD, NEW] = [{ command: 'old' }, { command: 'new' }];

/** The plan for these declarations in a file with that content, or in no file. */
function plan(declarations, content, { force = false, env = {}, ...more } = {}) {
  const document =
    content === undefined ? createDocument(FILE, 'json') : orFail(readDocument(FILE, 'json', JSON.stringify(content)));
  const section = {
    document,
    path: ['mcpServers'],
    readers: [TARGET],
    dropped: false,
    wanted: wantedFor(TARGET, declarations),
    prompts: new Map(),
    seeds: {},
    owned: nothingOwned(FILE, TARGET),
    others: [],
    ...more,
  };
  const context = { ...madeUpSite(env), force, digest: sha256, isSecret: () => true, isKept: () => false };
  const result = planSection(section, context);
  return {
    ...result,
    actions: Object.fromEntries(result.servers.map(({ name, action }) => [name, action])),
    codes: result.diagnostics.map(({ code }) => code),
    claimed: [...result.owned.servers.keys()],
  };
}
const fileWith = (mcpServers) => ({ mcpServers });
const ownedAfter = (declarations) => plan(declarations).owned;
const edit = (name, value) => ({ path: ['mcpServers', name], value });

test('creates, updates, keeps and removes its own entries, and does not touch the rest', () => {
  const owned = ownedAfter({ same: OLD, changed: OLD, gone: OLD });
  const content = fileWith({ mine: OLD, same: OLD, changed: OLD, gone: OLD });
  const result = plan({ same: OLD, changed: NEW, added: NEW }, content, { owned });
  expect(result.actions).toEqual({ same: 'unchanged', changed: 'update', added: 'create', gone: 'remove' });
  expect(result.edits).toEqual([edit('changed', NEW), edit('added', NEW), edit('gone', undefined)]);
  expect([result.claimed, result.codes]).toEqual([['same', 'changed', 'added'], []]);
});

test('an equal entry is claimed without an edit', () => {
  expect(plan({ a: OLD }, fileWith({ a: OLD }))).toMatchObject({ edits: [], claimed: ['a'] });
});

test('an update keeps the keys that a host added', () => {
  const result = plan({ a: NEW }, fileWith({ a: { ...OLD, autoApprove: ['read'] } }), {
    owned: ownedAfter({ a: OLD }),
  });
  expect(result.edits).toEqual([edit('a', { ...NEW, autoApprove: ['read'] })]);
});

test("somebody's entry is a conflict that names the field and its place, and shows no value", () => {
  const content = fileWith({ notes: { ...NOTES, env: { API_KEY: SECRET } } });
  const result = plan({ notes: NOTES }, content);
  expect(result).toMatchObject({ actions: { notes: 'conflict' }, edits: [], claimed: [] });
  expect(result.diagnostics).toMatchObject([
    {
      code: 'ownership/conflict',
      file: FILE,
      path: '$.mcpServers.notes',
      message: expect.stringContaining('env.API_KEY'),
    },
  ]);
  expect(JSON.stringify([result.diagnostics, result.harmless])).not.toContain(SECRET);
  expect(plan({ notes: NOTES }, content, { force: true }).edits).toEqual([edit('notes', NOTES)]);
});

test("a variable's value is put back as its reference, with advice to rotate it", () => {
  const content = fileWith({ notes: { ...NOTES, env: { API_KEY: SECRET } } });
  const result = plan({ notes: NOTES }, content, { env: { NOTES_TOKEN: SECRET } });
  expect(result).toMatchObject({
    actions: { notes: 'repair' },
    edits: [edit('notes', NOTES)],
    codes: ['secret/rotate'],
  });
  expect(JSON.stringify([result.diagnostics, result.harmless])).not.toContain(SECRET);
});

test('an edited entry keeps its old claim while it is declared, and is released afterwards', () => {
  const owned = ownedAfter({ a: OLD });
  const content = fileWith({ a: { command: 'edited' } });
  expect(plan({ a: NEW }, content, { owned }).owned.servers).toEqual(owned.servers);
  expect(plan({}, content, { owned })).toMatchObject({ edits: [], claimed: [], codes: ['ownership/released'] });
});

test('an entry that another manifest owns too stays when this one lets go', () => {
  const owned = ownedAfter({ a: OLD });
  const result = plan({}, fileWith({ a: OLD }), { owned, others: [{ owner: '/work/blog/mcpform.yaml', owned }] });
  expect(result).toMatchObject({ actions: { a: 'release' }, edits: [], claimed: [], codes: ['ownership/shared'] });
});

test('a server that is now refused keeps its entry and its claim', () => {
  const owned = ownedAfter({ a: OLD });
  const result = plan({ a: { ...OLD, cwd: 'tools', delivery: 'native' } }, fileWith({ a: OLD }), { owned });
  expect(result).toMatchObject({ actions: { a: 'refused' }, edits: [] });
  expect(result.owned.servers).toEqual(owned.servers);
});

test("a new file's first keys go with its last entry, unless somebody added to the file", () => {
  const seeds = { $schema: 'https://a.test/schema' };
  const { edits, owned } = plan({ a: OLD }, undefined, { seeds });
  expect(edits).toEqual([{ path: ['$schema'], value: seeds.$schema }, edit('a', OLD)]);
  const paths = (content) => plan({}, content, { seeds, owned }).edits.map(({ path }) => path.join('.'));
  expect(paths({ ...seeds, ...fileWith({ a: OLD }) })).toEqual(['$schema', 'mcpServers.a']);
  expect(paths({ ...seeds, theme: 'dark', ...fileWith({ a: OLD }) })).toEqual(['mcpServers.a']);
});

test.each([[[]], [fileWith([])], [fileWith(null)], [fileWith('x')]])('%j is reported, never overwritten', (content) => {
  const diagnostics = [expect.objectContaining({ code: 'syntax/not-a-map' })];
  expect(() => plan({ a: OLD }, content, { force: true })).toThrow(expect.objectContaining({ diagnostics }));
});
