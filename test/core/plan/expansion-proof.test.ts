import { expect, test } from 'vitest';
import { expandedVariables } from '../../../src/core/plan/expansion-proof.js';
import { NOTES, SECRET, TRACKER } from '../../support/manifests.js';
import { wantedFor } from '../../support/planning.js';
import { madeUpSite, targetOf } from '../../support/targets.js';

const ENV = { NOTES_TOKEN: SECRET, TRACKER_TOKEN: 'other-value', A: 'ab', B: 'b' };

function proof(declaration, onDisk, { host = 'claude-code', env = ENV } = {}) {
  const target = targetOf(host);
  const [{ server, compiled }] = wantedFor(target, { notes: declaration });
  return expandedVariables(onDisk, server.launch, compiled.entry, target, madeUpSite(env));
}
const withKey = (API_KEY) => ({ ...NOTES, env: { API_KEY } });
const withArguments = (...args) => ({ command: 'x', args });

test('names the variable whose value stands in place of its reference', () => {
  expect(proof(NOTES, withKey(SECRET))).toEqual(['NOTES_TOKEN']);
  const headers = { Authorization: 'Bearer other-value' };
  expect(proof(TRACKER, { type: 'http', url: TRACKER.url, headers })).toEqual(['TRACKER_TOKEN']);
});

test.each(['${NOTES_TOKEN}', '${env:NOTES_TOKEN}', '{env:NOTES_TOKEN}', '<NOTES_TOKEN>'])(
  'the reference %s is the declaration with nothing filled in',
  (spelling) => {
    expect(proof(NOTES, withKey(spelling))).toEqual([]);
  },
);

test.each([
  ['values that adjoin', ['${A}${B}'], ['abb'], ['A', 'B']],
  ['one of two references', ['${A}/${B}'], ['${A}/b'], ['B']],
  ['one variable in two places', ['${A}', '-${A}'], ['ab', '-ab'], ['A']],
  ['the default of an unset variable', ['${UNSET:-eu}'], ['eu'], []],
  ['the folders', ['${userHome}/a', '${projectRoot}/b'], ['/home/me/a', '/work/shop/b'], []],
])('accounts for %s', (_, declared, found, names) => {
  expect(proof(withArguments(...declared), withArguments(...found))).toEqual(names);
});

test.each([
  ["a value that is not the variable's", NOTES, withKey('an-older-token')],
  ['text after the value', NOTES, withKey(`${SECRET}x`)],
  ['another argument', NOTES, { ...withKey(SECRET), args: ['-y', 'other'] }],
  ['one more variable', NOTES, { ...NOTES, env: { API_KEY: SECRET, LOG: 'debug' } }],
  ['a URL beside the command, which would be lost', NOTES, { ...withKey(SECRET), url: 'https://a.test' }],
  ['the default of a variable that is set', withArguments('${A:-eu}'), withArguments('eu')],
  ['another transport', { url: TRACKER.url }, { type: 'sse', url: TRACKER.url }],
  ['neither command nor URL', NOTES, {}],
])('there is no proof with %s', (_, declaration, onDisk) => {
  expect(proof(declaration, onDisk)).toBeUndefined();
});

test('there is no proof where the variable is not set', () => {
  expect(proof(NOTES, withKey(SECRET), { env: {} })).toBeUndefined();
});

test("a variable that the host's own key names counts as a reference", () => {
  const onDisk = { url: TRACKER.url, bearer_token_env_var: 'TRACKER_TOKEN' };
  expect(proof(TRACKER, onDisk, { host: 'codex' })).toEqual([]);
  expect(proof(TRACKER, { ...onDisk, bearer_token_env_var: 'OTHER' }, { host: 'codex' })).toBeUndefined();
});
