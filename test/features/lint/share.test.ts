import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareText } from '../../../src/features/lint/share.js';
import { shareWords } from '../../../src/features/lint/share-words.js';

const share = (data, file = '.mcp.json') => shareText(file, typeof data === 'string' ? data : JSON.stringify(data), {});
const shareEntry = (entry) => share({ mcpServers: { notes: entry } }).value.structure.mcpServers.notes;
const shareLine = (line) => {
  const [command, ...args] = line.split(' ');
  const shown = shareEntry({ command, args });
  return [shown.command, ...shown.args].join(' ');
};

test('keeps the structure of a remote server', () => {
  const url = 'https://me:pw@mcp.example.com:8443/t/abc?key=1';
  expect(shareEntry({ type: 'http', url, headers: { 'X-Api-Key': 'abc' }, timeout: 5, odd: 'x' })).toEqual({
    type: 'http',
    url: 'https://mcp.example.com:8443/<path>',
    headers: { 'X-Api-Key': '${X_API_KEY}' },
    timeout: '<number>',
    '<key 5>': '<value>',
  });
});

test.each([
  [
    'npx -y @example/notes@1.2.3 --zone eu --mode=fast data',
    'npx -y @example/notes@1.2.3 --zone <value> --mode=<value> <value>',
  ],
  ['uvx --from notes-mcp==2.0 notes', 'uvx --from notes-mcp==2.0 <value>'],
  ['npx --registry private notes', 'npx --registry <value> <value>'],
  ['cmd /c npx notes@abc', 'cmd /c npx notes@<version>'],
  ['docker run -i -e A=1 ghcr.io/example/notes:2 x', 'docker run -i -e <value> ghcr.io/example/notes:2 <value>'],
  ['docker run --new-switch notes private', 'docker run --new-switch <value> <value>'],
  ['/home/me/bin/notes --password --abc -pabc', '<folder>/notes --password <value> <value>'],
  ['npx mcp-remote https://me:12/3@mcp.example.com', 'npx mcp-remote https://<host>/<path>'],
])('%s', (line, shown) => {
  expect(shareLine(line)).toBe(shown);
});

test('text that does not parse is not echoed, and neither is the name of the file', () => {
  const outcome = share('{ "mcpServers": { "a": quokka', 'wombat/.mcp.json');
  expect(outcome).toMatchObject({ ok: false, diagnostics: [{ code: 'syntax/invalid', line: 1 }] });
  expect(JSON.stringify(outcome)).not.toMatch(/quokka|wombat/);
});

test('no generated value survives', () => {
  // The core is plain lower case, so that no detector would catch it and it could pass for a name.
  const core = fc.stringMatching(/^zq[a-z]{6,20}$/);
  const edge = fc.oneof(
    fc.constant(''),
    fc.string({ maxLength: 4 }),
    fc.constantFrom('/', '@', ':', '=', ' ', '\n', '\\'),
  );
  const line = fc.constantFrom(
    ['npx', '-y', 'notes'],
    ['docker', 'run', '-i', 'notes'],
    ['node'],
    ['sh', '-c'],
    ['uvx', 'x'],
  );
  const property = fc.property(core, edge, edge, line, (secret, before, after, [command, ...start]) => {
    // A word that is exactly a long flag is a flag's name, which is kept.
    const value = `${before.replace(/^-+/, '')}${secret}${after}`;
    const urls = [
      `https://u:${value}@h.example/`,
      `https://h.example/${value}`,
      `https://h.example?k=${value}`,
      `https://h.example#${value}`,
    ];
    const args = [
      ...start,
      value,
      '--flag',
      value,
      `--flag=${value}`,
      `-p${value}`,
      `A=${value}`,
      '--token',
      `--${secret}`,
      ...urls,
    ];
    const named = { NAME: value };
    const extras = { cwd: value, type: value, oauth: { clientSecret: value }, [value]: [value], envFile: value };
    const entries = {
      a: { command, args, env: named, ...extras },
      b: { command: [command, ...args], environment: named },
      c: { command: `${command} ${value}`, args: value, env: [value] },
      d: { command: `TOKEN=${value}` },
      e: value,
      ...Object.fromEntries(urls.map((url, index) => [`u${index}`, { url, serverUrl: url, headers: named }])),
    };
    const configs = [
      share(`// ${secret}\n${JSON.stringify({ mcpServers: entries, other: value })}`),
      share({ mcp: entries }, 'opencode.json'),
      share({ projects: { [value]: { mcpServers: entries } } }, '.claude.json'),
      share({ version: 1, servers: entries, variables: named }, 'mcpform.yaml'),
    ];
    for (const config of configs) {
      expect(JSON.stringify(config)).toContain('"u3"');
      expect(JSON.stringify(config).toLowerCase()).not.toContain(secret);
    }
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 200) });
});

test("an image keeps its registry's port", () => {
  expect(shareWords(['docker', 'run', 'images.example.com:5000/notes:1.2']).at(-1)).toBe(
    'images.example.com:5000/notes:1.2',
  );
});
