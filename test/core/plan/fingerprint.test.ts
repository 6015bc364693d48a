import { expect, test } from 'vitest';
import { claimOn, differingFields, hashOf, matchingClaim } from '../../../src/core/plan/claim.js';
import { harnessOf, sha256 } from '../../support/targets.js';

const CLAUDE = harnessOf('claude-code');
const ENTRY = { command: 'npx', args: ['-y', 'notes'], env: { A: '1', B: '2' } };

function isRecognised(written, found) {
  return matchingClaim(found, [claimOn(written, CLAUDE, sha256)], CLAUDE, sha256) !== undefined;
}

test('the hash is of JSON with sorted keys and no spaces, which every lock relies on', () => {
  const hash = hashOf({ b: [1, { d: null, c: 'é' }], a: true }, sha256);
  expect(hash).toBe(`sha256:${sha256('{"a":true,"b":[1,{"c":"é","d":null}]}')}`);
});

test('a claim holds a hash and the names of the settings, and no value', () => {
  expect(claimOn({ timeout: 5000, ...ENTRY, alwaysLoad: true }, CLAUDE, sha256)).toEqual({
    hash: expect.stringMatching(/^sha256:[0-9a-f]{64}$/),
    keys: ['alwaysLoad', 'timeout'],
  });
});

test.each([
  ['its keys in another order', ENTRY, { env: { B: '2', A: '1' }, args: ENTRY.args, command: 'npx' }],
  ['the default type spelled out', ENTRY, { type: 'stdio', ...ENTRY }],
  ['empty lists and maps', { command: 'x' }, { command: 'x', args: [], env: {} }],
  ['a setting that somebody added', ENTRY, { ...ENTRY, autoApprove: ['read'] }],
  ['another name for its type', { type: 'http', url: 'u' }, { type: 'streamable-http', url: 'u' }],
])('an entry is still ours with %s', (_, written, found) => {
  expect(isRecognised(written, found)).toBe(true);
});

test.each([
  ['another command', ENTRY, { ...ENTRY, command: 'bunx' }],
  ['its arguments in another order', ENTRY, { ...ENTRY, args: ['notes', '-y'] }],
  ['one more variable', ENTRY, { ...ENTRY, env: { ...ENTRY.env, C: '3' } }],
  ['a number in place of text', ENTRY, { ...ENTRY, env: { A: 1, B: '2' } }],
  ['another transport', { type: 'http', url: 'u' }, { type: 'sse', url: 'u' }],
  ['a setting of ours changed', { ...ENTRY, timeout: 1 }, { ...ENTRY, timeout: 2 }],
  ['a setting of ours removed', { ...ENTRY, timeout: 1 }, ENTRY],
  ['something that is no object in its place', ENTRY, null],
])('an entry counts as edited with %s', (_, written, found) => {
  expect(isRecognised(written, found)).toBe(false);
});

test('after an unfinished run, the claim that fits is found among several', () => {
  const claims = [{ command: 'old' }, { command: 'new', timeout: 1 }].map((entry) => claimOn(entry, CLAUDE, sha256));
  expect(matchingClaim({ command: 'old', timeout: 1 }, claims, CLAUDE, sha256)).toBe(claims[0]);
  expect(matchingClaim({ command: 'new', timeout: 1 }, claims, CLAUDE, sha256)).toBe(claims[1]);
});

test.each([
  [ENTRY, []],
  [{ ...ENTRY, command: 'bunx', args: ['hunter2'] }, ['command', 'args']],
  [{ ...ENTRY, env: { A: 'hunter2', B: '2', C: '3' } }, ['env.A', 'env.C']],
  [{ command: 'npx', args: ENTRY.args }, ['env.A', 'env.B']],
  ['hunter2', ['the whole entry']],
])('%j differs in the fields %j', (other, fields) => {
  expect(differingFields(ENTRY, other)).toEqual(fields);
});
