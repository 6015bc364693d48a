// Each of these takes minutes, or overflows the stack, if the work on one value is not linear.

import { expect, test } from 'vitest';
import { findSecretsInText } from '../../../src/core/secrets/detect.js';
import { lintText } from '../../../src/features/lint/lint.js';
import { manifest } from '../../support/manifests.js';
import { sandbox } from '../../support/sandbox.js';

const TOKEN = ['ghp', 'aB3dE5fG7'.repeat(4)].join('_');
const codesIn = (text) => lintText('.mcp.json', text, {}).diagnostics.map(({ code }) => code);

test('more members than a call can take arguments', async () => {
  const extra = { 'claude-code': Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`k${index}`, 1])) };
  const box = sandbox({ 'mcpform.yaml': manifest(['claude-code'], { many: { command: 'node', extra } }) });
  const smallStack = { env: { NODE_OPTIONS: `--require ${box.at('stack.cjs')}` } };
  box.write('stack.cjs', "require('v8').setFlagsFromString('--stack-size=120')");
  expect((await box.run(['install'], smallStack)).status).toBe(0);
  box.write('other/.mcp.json', { mcpServers: { more: { command: 'node', args: Array(20_000).fill('a') } } });
  expect((await box.run(['import', 'other/.mcp.json', '--dry-run'], smallStack)).status).toBe(0);
});

test('a file past a limit is not searched for secrets', () => {
  expect(codesIn(`{"mcpServers":{},"x":["${TOKEN}",${'1,'.repeat(2_000_000)}1]}`)).toEqual(['limit/tokens']);
});

test('thousands of findings in one string that has an escape', () => {
  const server = { command: 'node', args: [`\t${'${env:X} '.repeat(50_000)}`] };
  expect(new Set(codesIn(JSON.stringify({ mcpServers: { server } })))).toContain('placeholder/unexpanded');
});

test.each(['{{', '${'])('a secret is found after %s and megabytes of text', (opening) => {
  expect(findSecretsInText(`${opening}${'a'.repeat(12_000_000)} ${TOKEN}`)).toHaveLength(1);
});

test('a declared value with very many references', async () => {
  const server = { command: 'node', args: ['${X}'.repeat(150_000)] };
  const box = sandbox({
    'mcpform.yaml': manifest(['claude-code'], { server }),
    '.mcp.json': { mcpServers: { server } },
  });
  expect((await box.report(['lint'])).codes).toEqual([]);
});

test('a version in history that is past a limit is still searched', async () => {
  const box = sandbox({ '.mcp.json': `{"mcpServers":{},"a":"${TOKEN}","b":${'['.repeat(300)}` });
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Add']]) box.git(...step);
  expect((await box.report(['repair', '--history'])).codes).toEqual(['secret/in-history']);
});
