import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHostText, spellVariable } from '../../../src/core/host-config/host-text.js';
import { MATRIX, targetsOf } from '../../../src/core/matrix/target.js';
import { targetOf } from '../../support/targets.js';

const TARGETS = MATRIX.flatMap(targetsOf);
const FIELDS = ['command', 'args', 'env', 'cwd', 'url', 'headers'];
const variable = (name, fallback?) => ({ kind: 'variable', name, fallback });
const meanings = (...request) => readHostText(...request).map(({ start, end, ...meaning }) => meaning);

test('each part says where it stands', () => {
  expect(readHostText('Bearer ${TOKEN}!', targetOf('claude-code'), 'headers')).toEqual([
    { kind: 'text', text: 'Bearer ', start: 0, end: 7 },
    { kind: 'variable', name: 'TOKEN', start: 7, end: 15 },
    { kind: 'text', text: '!', start: 15, end: 16 },
  ]);
});

test.each([
  ['claude-code', '${A:-eu west}', variable('A', 'eu west')],
  ['claude-code', '${A:-}', variable('A', '')],
  ['claude-plugin', '${CLAUDE_PLUGIN_ROOT}', { kind: 'path', token: 'projectRoot' }],
  ['gemini', '$A', variable('A')],
  ['vscode', '${env:A}', variable('A')],
  ['vscode', '${userHome}', { kind: 'path', token: 'userHome' }],
  ['vscode', '${input:api-key}', { kind: 'prompt', id: 'api-key' }],
  ['vscode', '${/}', { kind: 'token' }],
  ['opencode', '{env:A}', variable('A')],
  ['opencode', '{file:~/.token}', { kind: 'file', path: '~/.token' }],
])('%s gives %s a meaning', (host, text, meaning) => {
  expect(meanings(text, targetOf(host), 'env')).toEqual([meaning]);
});

test.each([
  ['claude-code', '$A'],
  ['claude-code', '${env:A}'],
  ['claude-code', '${A'],
  ['codex', '${A}'],
  ['claude-desktop', '${A}'],
  ['opencode', '${A}'],
])('%s takes %s as text', (host, text) => {
  expect(meanings(text, targetOf(host), 'env')).toEqual([{ kind: 'text', text }]);
});

test('Gemini CLI expands %NAME% only on Windows', () => {
  expect(meanings('%A%', targetOf('gemini'), 'env', 'win32')).toEqual([variable('A')]);
  expect(meanings('%A%', targetOf('gemini'), 'env', 'linux')).toEqual([{ kind: 'text', text: '%A%' }]);
});

test('for every host, the parts cover the text exactly once', () => {
  const piece = fc.constantFrom('${', '{', '}', '$', '%', 'A', 'env:', 'file:', 'input:', ':-', '~/', 'userHome', 'é');
  const cases = [fc.string({ unit: piece }), fc.constantFrom(...TARGETS), fc.constantFrom(...FIELDS)];
  const property = fc.property(...cases, (text, target, field) => {
    const parts = readHostText(text, target, field, 'win32');
    expect(parts.map(({ start, end }) => text.slice(start, end)).join('')).toBe(text);
  });
  fc.assert(property, { seed: 20264, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 1000) });
});

test.each([[undefined], ['eu']])('every host reads back how a variable with the default %s is spelled', (fallback) => {
  const spelled = TARGETS.flatMap((target) =>
    FIELDS.map((field) => ({ target, field, text: spellVariable(target, field, 'REGION', fallback) })),
  ).filter(({ text }) => text !== undefined);
  expect(spelled.length).toBeGreaterThan(10);
  for (const { target, field, text } of spelled) {
    expect(meanings(text, target, field), `${target.harness.id} ${field}`).toEqual([variable('REGION', fallback)]);
  }
});
