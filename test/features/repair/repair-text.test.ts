import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyTextEdits } from '../../../src/core/documents/text-edits.js';
import { credentialsOfText } from '../../../src/features/lint/lint.js';
import { repairText, secretFixes } from '../../../src/features/repair/quick-fix.js';

const S = 'made-up-notes-7Qx2Lw9';
const OTHER = 'made-up-db-4Rk8Zp1';
const options = {};
const repair = (file, text) => repairText(file, text, options).files[0];
const config = (entry, key = 'mcpServers') => JSON.stringify({ [key]: { notes: entry } });
const repaired = (file, entry, key = 'mcpServers') => JSON.parse(repair(file, config(entry, key)).text)[key].notes;

describe('just the secret is replaced', () => {
  test.each([
    [{ command: 'x', env: { API_KEY: S } }, 'API_KEY'],
    [{ command: 'x', args: ['--api-key', S] }, 'NOTES_API_KEY'],
    [{ command: 'x', args: [`--token=${S}`] }, 'NOTES_TOKEN'],
    [{ command: 'docker', args: ['run', '-e', `DB_PASSWORD=${S}`, 'image'] }, 'DB_PASSWORD'],
    [{ command: 'x', args: ['--header', `Authorization: Bearer ${S}`] }, 'NOTES_TOKEN'],
    [{ command: 'sh', args: ['-c', `curl -u "me:${S}" https://example.com`] }, 'NOTES_PASSWORD'],
    [{ command: 'x', env: { DSN: `postgres://app:${S}@db/app` } }, 'NOTES_PASSWORD'],
    [{ type: 'http', url: `https://example.com/mcp?api_key=${S}&v=1` }, 'NOTES_API_KEY'],
    [{ type: 'http', url: 'https://example.com', headers: { Authorization: `Bearer ${S}` } }, 'NOTES_TOKEN'],
  ])('case %#', (entry, name) => {
    const text = config(entry);
    expect(repair('.mcp.json', text)).toMatchObject({ text: text.replace(S, `\${${name}}`), diagnostics: [] });
  });

  test.each([
    ['.vscode/mcp.json', 'servers', { command: 'x', env: { API_KEY: S } }, '${env:API_KEY}'],
    ['.cursor/mcp.json', 'mcpServers', { command: 'x', env: { API_KEY: S } }, '${env:API_KEY}'],
    ['.gemini/settings.json', 'mcpServers', { command: 'x', env: { API_KEY: S } }, '${API_KEY}'],
    ['opencode.json', 'mcp', { type: 'local', command: ['x', '--token', S] }, '{env:NOTES_TOKEN}'],
  ])('in the spelling of %s', (file, key, entry, reference) => {
    expect(repair(file, config(entry, key)).text).toBe(config(entry, key).replace(S, reference));
  });

  test('with a byte order mark, CRLF, comments and escapes around it', () => {
    const lines = (secret, comment) =>
      `\uFEFF{\r\n\t// was: API_KEY=${comment}\r\n\t"servers": {"notes": {"command": "x",\r\n\t"env": {"DSN": "pg:\\/\\/\\u00e9:${secret}@db",},},}}`;
    expect(repair('.vscode/mcp.json', lines(S.replace('m', '\\u006d'), OTHER)).text).toBe(
      lines('${env:NOTES_PASSWORD}', '${env:API_KEY}'),
    );
  });

  test('a default goes, and its variable stays', () => {
    const env = { API_KEY: `\${MINE:-${S}}`, DSN: `\${URL:-pg://a:${OTHER}@db}` };
    expect(repaired('.mcp.json', { command: 'x', env }).env).toEqual({ API_KEY: '${MINE}', DSN: '${URL}' });
  });

  test('a number becomes a string', () => {
    expect(repaired('.mcp.json', { command: 'x', env: { PASSWORD: 481516 } }).env).toEqual({ PASSWORD: '${PASSWORD}' });
  });

  test('a name that another entry refers to is not reused', () => {
    const servers = { a: { command: 'x', env: { API_KEY: '${API_KEY}' } }, b: { command: 'x', env: { API_KEY: S } } };
    expect(repair('.mcp.json', JSON.stringify({ mcpServers: servers })).replaced[0].variable).toBe('B_API_KEY');
  });
});

describe('the manifest', () => {
  const manifest = (body) => `version: 1\nservers:\n  notes:\n    command: x # kept\n${body}\n`;
  test.each([
    [`    env:\n      API_KEY: ${S}`, '    env:\n      API_KEY: ${API_KEY}'],
    [`    env:\n      API_KEY: '${S}'`, "    env:\n      API_KEY: '${API_KEY}'"],
    [`    args: [--token, ${S}]`, '    args: [--token, "${NOTES_TOKEN}"]'],
    [
      `    env: &shared\n      API_KEY: ${S}\n  b: {command: y, env: *shared}`,
      '    env: &shared\n      API_KEY: ${API_KEY}\n  b: {command: y, env: *shared}',
    ],
  ])('case %#', (before, after) => {
    expect(repair('mcpform.yaml', manifest(before))).toMatchObject({ text: manifest(after), diagnostics: [] });
  });

  test('a server that ignores the finding is left alone', () => {
    const text = manifest(`    ignore: [secret/literal]\n    env: {API_KEY: ${S}}`);
    const { text: after, replaced, diagnostics } = repair('mcpform.yaml', text);
    expect({ text: after, replaced, diagnostics }).toEqual({ text, replaced: [], diagnostics: [] });
  });
});

describe('a host that expands nothing', () => {
  const codex = (text) => repair('.codex/config.toml', text).text;
  test('forwards a variable by name', () => {
    const text = codex(
      `# top\n[mcp_servers.notes]\ncommand = "x"\nenv_vars = ["A"]\nenv = { API_KEY = "${S}", LOG = "1" }\n`,
    );
    expect(text).toBe('# top\n[mcp_servers.notes]\ncommand = "x"\nenv_vars = ["A", "API_KEY"]\nenv = { LOG = "1" }\n');
  });

  test('keeps the comments of a table that it empties', () => {
    const text = codex(`[mcp_servers.notes]\ncommand = "x"\n\n[mcp_servers.notes.env] # why\nAPI_KEY = "${S}"\n`);
    expect(text).toBe('[mcp_servers.notes]\ncommand = "x"\nenv_vars = ["API_KEY"]\n\n[mcp_servers.notes.env] # why\n');
  });

  test('names the variables of headers', () => {
    const headers = `http_headers = { Authorization = "Bearer ${S}", X-Api-Key = "${OTHER}" }`;
    const text = codex(`[mcp_servers.notes]\nurl = "https://example.com"\n${headers}\n`);
    expect(text).toContain('bearer_token_env_var = "NOTES_TOKEN"');
    expect(text).toMatch(/X-Api-Key"? = "NOTES_API_KEY"/);
    expect(repair('.codex/config.toml', text).replaced).toEqual([]);
  });

  test('gets the launcher for an argument, and keeps its other keys', () => {
    const text = codex(
      `[mcp_servers.notes]\ncommand = "x"\nargs = ["--token", "${S}"]\nstartup_timeout_sec = 10.0 # slow\n`,
    );
    expect(text).toContain('args = ["run", "--", "x", "--token", "{{NOTES_TOKEN}}"]');
    expect(text).toContain('startup_timeout_sec = 10.0 # slow');
  });
});

test.each([
  [
    '.mcp.json',
    config({ type: 'http', url: 'https://a.test', headersHelper: `echo '{"Authorization": "Bearer ${S}"}'` }),
    'headersHelper',
  ],
  [
    '.mcp.json',
    config({ type: 'http', url: 'https://a.test', oauth: { clientId: 'a1b2c3d4e5', clientSecret: S } }),
    'clientSecret',
  ],
  ['.mcp.json', `{"mcpServers": {"a": {"command": "x", "env": {"TOKEN": "${S}", "TOKEN": ""}}}}`, 'later key'],
  ['.mcp.json', `{"mcpServers": {"a": {"env": {"TOKEN": "${S}"`, 'cannot be read'],
  ['.vscode/mcp.json', JSON.stringify({ servers: {}, inputs: [{ id: 'a', password: true, default: S }] }), 'default'],
])('what cannot be rewritten is named: case %#', (file, text, word) => {
  const result = repair(file, text);
  expect(result).toMatchObject({
    text,
    diagnostics: [{ code: 'secret/literal', line: 1, message: expect.stringContaining(word) }],
  });
  expect(JSON.stringify(result.diagnostics)).not.toContain(S);
});

test('a quick fix changes one value', () => {
  const text = config({ command: 'x', env: { API_KEY: S, DB_PASSWORD: OTHER } });
  const credentials = credentialsOfText('.mcp.json', text, options);
  const [, fix] = secretFixes(credentials, credentials.names);
  expect(text.slice(fix.span.start, fix.span.end)).toBe(OTHER);
  expect(applyTextEdits(text, [fix.edit()])).toBe(text.replace(OTHER, '${DB_PASSWORD}'));
});

test('any password leaves any file, and a second repair finds nothing', () => {
  const files = ['.mcp.json', '.cursor/mcp.json', '.gemini/settings.json', 'claude_desktop_config.json'];
  const noise = fc.string({ unit: fc.constantFrom(...'ab9 "\'\\/é😀#&=:'), maxLength: 8 });
  const property = fc.property(fc.constantFrom(...files), noise, noise, (file, inside, beside) => {
    const { text, diagnostics } = repair(
      file,
      config({ command: 'x', args: [beside], env: { DB_PASSWORD: `7Qx2${inside}Lw9k` } }),
    );
    expect(diagnostics).toEqual([]);
    expect(text).not.toMatch(/7Qx2|Lw9k/);
    expect(repair(file, text).text).toBe(text);
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 100) });
});
