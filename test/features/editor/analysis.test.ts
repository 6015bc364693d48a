import { describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { toEdit } from '../../../src/apps/lsp/convert.js';
import { applyTextEdits } from '../../../src/core/documents/text-edits.js';
import { completionsAt } from '../../../src/features/editor/complete.js';
import { hoverAt } from '../../../src/features/editor/hover.js';

const TOKEN = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
const at = (file, text) => [{ file, text: text.replace('‸', ''), options: {} }, text.indexOf('‸')];
const hover = (file, text) => hoverAt(...at(file, text))?.paragraphs.join('\n');
const entry = (fields, key = 'mcpServers') => JSON.stringify({ [key]: { n: { command: 'n', ...fields } } });
const SERVER = 'version: 1\ntargets: [claude-code, vscode, codex, claude-desktop]\nservers:\n  n:\n    command: n\n';

describe("hover in a host's file", () => {
  test.each([
    ['.mcp.json', entry({ args: ['${A} ${‸B}'] }), '**Claude Code** replaces this with the variable `B`.'],
    ['.mcp.json', entry({ args: ['${env:‸A}'] }), 'does not expand this spelling'],
    ['.vscode/mcp.json', entry({ env: { A: '${input:‸a}' } }, 'servers'), 'asks the user'],
    ['.vscode/mcp.json', entry({ args: ['${‸workspaceFolder}'] }, 'servers'), 'folder'],
    ['.codex/config.toml', '[mcp_servers.n]\ncommand = "n"\nargs = ["${‸A}"]', 'passes this on as text'],
    ['.mcp.json', entry({ command: 'mcpform', args: ['run', '--', 'n', '{{‸TOKEN}}'] }), "mcpform's launcher"],
  ])('%s %s', (file, text, expected) => expect(hover(file, text)).toContain(expected));

  test('cites the evidence', () => {
    expect(hover('.mcp.json', entry({ args: ['${‸A}'] }))).toMatch(/Evidence: \[measured\]\(<https:.*\d{4}-\d\d-\d\d/);
  });

  test.each(['a‸b ${A}', '${A}‸ b'])('is absent beside a placeholder: %s', (value) => {
    expect(hover('.mcp.json', entry({ args: [value] }))).toBeUndefined();
  });

  test.each([`\${‸A:-${TOKEN}}`, `\${‸${TOKEN}}`])('shows no secret (%#)', (value) => {
    expect(hover('.mcp.json', entry({ args: [value] }))).not.toContain(TOKEN.slice(4, 16));
  });
});

describe('hover in the manifest', () => {
  test('says how each target delivers a variable', () => {
    expect(hover('mcpform.yaml', `${SERVER}    env:\n      API_KEY: \${‸API_KEY}\n`).split('\n')).toEqual([
      '`API_KEY`, a secret, comes from the environment.',
      '- **claude-code**: native, as `${API_KEY}` (evidence: measured).',
      '- **vscode**: native, as `${env:API_KEY}` (evidence: measured).',
      '- **codex**: native, by name, in a key of its own (evidence: measured).',
      expect.stringContaining('- **claude-desktop**: through the launcher, because Claude Desktop'),
    ]);
  });

  test("keeps to the server's targets, and gives a refusal's reason", () => {
    const text = `${SERVER}    targets: [codex]\n    delivery: native\n    args: ["\${‸A}"]\n`;
    expect(hover('mcpform.yaml', text)).toMatch(/^[^\n]*\n- \*\*codex\*\*: refused\. Cannot deliver[^\n]*$/);
  });

  test('names the prompt of a host that asks', () => {
    const text = `${SERVER}    env: { A: "\${‸A}" }\nvariables:\n  A: { from: prompt }\n`;
    expect(hover('mcpform.yaml', text)).toContain('`${input:A}`, which the host asks for');
  });

  test("covers a server's name", () => {
    expect(hover('mcpform.yaml', SERVER.replace('  n:', '  ‸n:'))).toContain('- **codex**: native.');
  });

  test("keeps users' text as text, without secrets", () => {
    const description = JSON.stringify(`![x](https://a.test/x)\n\n# <b> www.a.test ${TOKEN}`);
    const text = `${SERVER}    args: ["\${‸A:-hunter2}"]\nvariables:\n  A: { description: ${description} }\n`;
    const shown = hover('mcpform.yaml', text);
    expect(shown).toContain(String.raw`\!\[x\]\(https\://a.test/x\) \# \<b\> www\.a.test \<redacted\>`);
    expect(shown).not.toContain('hunter2');
  });
});

describe.each(['\n', '\r\n'])('completion with %j', (end) => {
  const complete = (text) => completionsAt(...at('mcpform.yaml', text.replaceAll('\n', end)));

  test.each([
    ['‸', 'version', 'version: '],
    ['\uFEFFver‸', 'version', '\uFEFFversion: '],
    [`${SERVER}    ‸`, 'args', `${SERVER}    args: `],
    [`${SERVER}    ti‸\n    cwd: a\n`, 'timeout', `${SERVER}    timeout: \n    cwd: a\n`],
    [`${SERVER}    ti‸me: 2s\n`, 'timeout', `${SERVER}    timeout: 2s\n`],
    [`${SERVER}va‸`, 'variables', `${SERVER}variables: `],
    [`${SERVER}    delivery: ‸`, 'native', `${SERVER}    delivery: native`],
    [`${SERVER}    enabled: f‸`, 'false', `${SERVER}    enabled: false`],
    [`${SERVER}    extra:\n      ‸`, 'codex', `${SERVER}    extra:\n      codex: `],
    [`${SERVER}    ignore: [value/w‸]`, 'value/whitespace', `${SERVER}    ignore: [value/whitespace]`],
    ['servers:\n  __proto__:\n    co‸', 'command', 'servers:\n  __proto__:\n    command: '],
    ['variables:\n  A: { fr‸ }', 'from', 'variables:\n  A: { from:  }'],
    ['variables:\n  A: { from: s‸ }', 'store', 'variables:\n  A: { from: store }'],
    ['targets: [vscode, claude-c‸', 'claude-code', 'targets: [vscode, claude-code'],
    ['targets: [‸\nservers:\n', 'zed', 'targets: [zed\nservers:\n'],
    ['targets: [\n  vscode,\n  ‸\n]', 'zed', 'targets: [\n  vscode,\n  zed\n]'],
    ['targets:\n  - codex:‸', 'codex:user', 'targets:\n  - codex:user'],
    [`${SERVER}    cwd: \${‸\nvariables:\n  A:\n`, 'A', `${SERVER}    cwd: \${A}\nvariables:\n  A:\n`],
    [`${SERVER}    args: ["\${B}", "\${‸}"]`, 'B', `${SERVER}    args: ["\${B}", "\${B}"]`],
    [`${SERVER}    args: ["\${us‸`, 'userHome', `${SERVER}    args: ["\${userHome}`],
  ])('%j offers %s', (text, label, result) => {
    const { edit } = complete(text).find((each) => each.label === label);
    expect(applyTextEdits(text.replace('‸', '').replaceAll('\n', end), [edit])).toBe(result.replaceAll('\n', end));
  });

  test.each([
    [`${SERVER}    ‸`, 'command'],
    ['targets: [vscode, ‸]', 'vscode'],
  ])('%j does not offer %s twice', (text, label) => {
    expect(complete(text).map((each) => each.label)).not.toContain(label);
  });

  test.each([
    `${SERVER}    # \${‸`,
    `${SERVER}    cwd: $\${‸`,
    `${SERVER}    env:\n      ‸`,
    `${SERVER}    args: [‸]`,
    'servers:\n  ‸',
    'constructor:\n  ‸',
  ])('%j offers nothing', (text) => expect(complete(text)).toEqual([]));
});

test.each([
  ['a\r\nb', { start: 2, end: 2, text: '\nc\r' }],
  ['a😀b', { start: 2, end: 3, text: '\uDE01' }],
])('an edit inside a pair of %j means the same to the editor', (text, edit) => {
  const document = TextDocument.create('untitled:a', 'json', 1, text);
  const converted = toEdit(document, edit);
  expect(converted.newText.isWellFormed()).toBe(true);
  expect(TextDocument.applyEdits(document, [converted])).toBe(applyTextEdits(text, [edit]));
});
