import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { actions, manifest, NOTES, SECRET, TRACKER } from '../../support/manifests.js';
import { sandbox } from '../../support/sandbox.js';

const MINE = '{\n\t"mcpServers": {\n\t\t"mine": { "command": "my-server" }\n\t}\n}';

async function installed(servers = { notes: NOTES }, files = {}, targets = ['claude-code']) {
  const box = sandbox({ 'mcpform.yaml': manifest(targets, servers), ...files });
  expect((await box.run(['install'])).status).toBe(0);
  return box;
}

function editEntry(box, change, file = '.mcp.json') {
  const data = box.json(file);
  change(data.mcpServers.notes);
  box.write(file, data);
}

describe('the ownership table', () => {
  test('absent: created, and a second run writes nothing', async () => {
    const box = await installed({ notes: NOTES, tracker: TRACKER }, {}, ['claude-code', 'claude-desktop', 'codex']);
    expect(box.json('.mcp.json')).toEqual({ mcpServers: { notes: NOTES, tracker: { type: 'http', ...TRACKER } } });
    const stamps = () => Object.keys(box.snapshot()).map((file) => fs.statSync(`${box.base}/${file}`).ctimeMs);
    const before = stamps();
    expect((await box.report(['install'])).json.changed).toBe(false);
    expect(stamps()).toEqual(before);
  });

  test('equal to the compiled entry: recorded with no write, and owned from then on', async () => {
    const text = JSON.stringify({ mcpServers: { notes: { type: 'stdio', ...NOTES } } });
    const box = await installed({ notes: NOTES }, { '.mcp.json': text });
    expect(box.read('.mcp.json')).toBe(text);
    box.write('mcpform.yaml', manifest(['claude-code'], {}));
    expect(actions(await box.report(['install']))).toEqual({ notes: 'remove' });
  });

  test('matching the hash: updated in a fresh clone, with the keys that the host added', async () => {
    const author = await installed();
    editEntry(author, (entry) => Object.assign(entry, { alwaysAllow: ['search'] }));
    const changed = { ...NOTES, args: ['-y', 'notes-mcp@2'] };
    const clone = sandbox({
      'mcpform.yaml': manifest(['claude-code'], { notes: changed }),
      'mcpform.lock': author.read('mcpform.lock'),
      '.mcp.json': author.read('.mcp.json'),
    });
    expect(actions(await clone.report(['install']))).toEqual({ notes: 'update' });
    expect(clone.json('.mcp.json').mcpServers.notes).toEqual({ ...changed, alwaysAllow: ['search'] });
  });

  test.each([
    ['claude-code', '.mcp.json', MINE],
    ['claude-code', '.mcp.json', '{ }'],
    ['claude-code', '.mcp.json', ''],
    ['claude-code:local', '~/.claude.json', '{"numStartups":3,"projects":{}}'],
    ['vscode', '.vscode/mcp.json', '\uFEFF{\r\n  // kept\r\n  "servers": {\r\n    /* "old": {} */\r\n  },\r\n}\r\n'],
    ['codex', '.codex/config.toml', "model = 'x' # mine\n[projects.'C:\\Users\\x']\ntrust_level = \"trusted\""],
    ['hermes', '~/.hermes/config.yaml', '# mine\nmodel:   x\n'],
    ['opencode', 'opencode.jsonc', '{\n  // mine\n  "theme": "dark"\n}\n'],
  ])('a dropped target gives back the original bytes: %s %s %j', async (target, file, text) => {
    const variables = { NOTES_TOKEN: { from: 'prompt' } };
    const box = sandbox({
      'mcpform.yaml': manifest([target], { notes: NOTES, tracker: TRACKER }, { variables }),
      [file]: text,
    });
    expect((await box.run(['install'])).status).toBe(0);
    expect(box.read(file)).toContain('notes-mcp');
    box.write('mcpform.yaml', manifest([], {}));
    expect((await box.run(['install'])).status).toBe(0);
    expect(box.read(file)).toBe(text);
    expect(box.exists('mcpform.lock')).toBe(false);
  });

  test('uninstall removes the files, folders and launcher that install created in the project', async () => {
    const targets = ['claude-code', 'vscode', 'codex', 'opencode', 'claude-plugin', 'gemini-extension'];
    const servers = { notes: { ...NOTES, cwd: 'tools' } };
    const box = sandbox({ 'mcpform.yaml': manifest(targets, servers, { plugin: { name: 'kit' } }) });
    expect((await box.run(['install'])).status).toBe(0);
    expect(box.exists('.mcpform/launcher.cjs')).toBe(true);
    expect((await box.run(['uninstall'])).status).toBe(0);
    expect(fs.readdirSync(box.project)).toEqual(['mcpform.yaml']);
  });

  test('anything else: kept with its fields named, the rest installed, and --force takes over', async () => {
    const typed = { ...NOTES, env: { API_KEY: SECRET } };
    const box = sandbox({
      'mcpform.yaml': manifest(['claude-code'], { notes: NOTES, tracker: TRACKER }),
      '.mcp.json': { mcpServers: { notes: typed } },
    });
    const first = await box.report(['install']);
    expect([first.status, actions(first)]).toEqual([1, { notes: 'conflict', tracker: 'create' }]);
    expect(first.json.diagnostics[0]).toMatchObject({ code: 'ownership/conflict', file: '.mcp.json', line: 3 });
    expect(first.json.diagnostics[0].message).toContain('env.API_KEY');
    expect(box.json('.mcp.json').mcpServers.notes).toEqual(typed);

    const forced = await box.run(['install', '--force']);
    expect(forced.output).toMatch(/NOTES_TOKEN.*rotate/);
    expect(first.output + forced.output + JSON.stringify(box.snapshot())).not.toContain(SECRET);
  });

  test('edited, and still declared: a conflict until the edit is undone', async () => {
    const box = await installed();
    editEntry(box, (entry) => entry.args.push('--verbose'));
    expect((await box.report(['install'])).codes).toContain('ownership/conflict');
    editEntry(box, (entry) => entry.args.pop());
    box.write('mcpform.yaml', manifest(['claude-code'], { notes: { command: 'other' } }));
    expect(actions(await box.report(['install']))).toEqual({ notes: 'update' });
  });

  test('edited, and no longer declared: kept, said, and no longer owned', async () => {
    const box = await installed();
    editEntry(box, (entry) => entry.args.push('--verbose'));
    const edited = box.read('.mcp.json');
    box.write('mcpform.yaml', manifest(['claude-code'], {}));
    const { status, codes } = await box.report(['install']);
    expect([status, codes, box.read('.mcp.json')]).toEqual([0, ['ownership/released'], edited]);
    expect((await box.report(['install'])).codes).toEqual([]);
  });

  test('two projects share a user-scope entry until the last drops it, and conflict if they differ', async () => {
    const shared = manifest(['claude-code:user'], { notes: NOTES });
    const box = sandbox({ 'a/mcpform.yaml': shared, 'b/mcpform.yaml': shared });
    for (const cwd of ['a', 'b']) expect((await box.run(['install'], { cwd })).status).toBe(0);
    box.write('b/mcpform.yaml', manifest(['claude-code:user'], { notes: { command: 'other' } }));
    expect(await box.run(['install'], { cwd: 'b' })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('a/mcpform.yaml'),
    });
    await box.run(['uninstall'], { cwd: 'a' });
    expect(box.json('~/.claude.json').mcpServers.notes).toEqual(NOTES);
    await box.run(['uninstall'], { cwd: 'b' });
    expect(box.exists('~/.claude.json')).toBe(false);
  });

  test('a project that was moved still owns its user-scope entries', async () => {
    const box = sandbox({
      'a/mcpform.yaml': manifest(['cursor:user'], { notes: { command: 'x', args: ['${projectRoot}'] } }),
    });
    await box.run(['install'], { cwd: 'a' });
    fs.renameSync(box.at('a'), box.at('b'));
    expect(actions(await box.report(['install'], { cwd: 'b' }))).toEqual({ notes: 'update' });
    expect(box.json('~/.cursor/mcp.json').mcpServers.notes.args).toEqual([box.at('b')]);
  });

  test('--target leaves the other targets alone, and keeps a shared file fit for both hosts', async () => {
    const box = await installed({ notes: { ...NOTES, env: { MODE: 'HOME' } } }, {}, [
      'claude-code',
      'copilot',
      'codex',
    ]);
    const before = box.snapshot();
    expect((await box.report(['install', '--target', 'claude-code'])).json.changed).toBe(false);
    expect(box.snapshot()).toEqual(before);
    expect(box.json('mcpform.lock').files.map(({ file }) => file)).toEqual(['.codex/config.toml', '.mcp.json']);
  });
});

describe('repair during install', () => {
  const env = { NOTES_TOKEN: SECRET, TRACKER_TOKEN: `${SECRET}2` };

  test.each([
    ['claude-code', '.mcp.json', { mcpServers: { notes: { type: 'stdio', ...NOTES, env: { API_KEY: SECRET } } } }],
    [
      'opencode',
      'opencode.json',
      { mcp: { notes: { type: 'local', command: ['npx', '-y', 'notes-mcp'], environment: { API_KEY: SECRET } } } },
    ],
    [
      'codex',
      '.codex/config.toml',
      `[mcp_servers.notes]\ncommand = "npx"\nargs = ["-y", "notes-mcp"]\n[mcp_servers.notes.env]\nAPI_KEY = "${SECRET}"\n`,
    ],
    [
      'claude-desktop',
      '~/.config/Claude/claude_desktop_config.json',
      { mcpServers: { notes: { ...NOTES, env: { API_KEY: SECRET } } } },
    ],
  ])('the declaration with references expanded, in %s', async (target, file, content) => {
    const box = sandbox({ 'mcpform.yaml': manifest([target], { notes: NOTES }), [file]: content });
    const preview = await box.run(['install', '--dry-run'], { env });
    const report = await box.report(['install'], { env });
    expect([report.status, actions(report)]).toEqual([0, { notes: 'repair' }]);
    expect(report.json.diagnostics[0].message).toMatch(/NOTES_TOKEN.*rotate/);
    expect(preview.output + report.output + JSON.stringify(box.snapshot())).not.toContain(SECRET);
  });

  test('env and headers expanded and the rest copied, in a host that reads none of it', async () => {
    const notes = { command: 'npx', args: ['${env:REGION}', '<ZONE>'], env: { API_KEY: '${NOTES_TOKEN}' } };
    const box = sandbox({
      'mcpform.yaml': manifest(['gemini'], { notes, tracker: TRACKER }),
      '.gemini/settings.json': {
        mcpServers: {
          notes: { ...notes, env: { API_KEY: SECRET } },
          tracker: { httpUrl: TRACKER.url, headers: { Authorization: `Bearer ${SECRET}2` } },
        },
      },
    });
    expect(actions(await box.report(['install'], { env }))).toEqual({ notes: 'repair', tracker: 'repair' });
    expect(box.read('.gemini/settings.json')).not.toContain(SECRET);
  });

  test('the write hash proves it, although the secret has changed since', async () => {
    const box = sandbox({ 'mcpform.yaml': manifest(['claude-code'], { notes: NOTES }), '.gitignore': '.mcp.json\n' });
    box.git('init');
    const preview = await box.run(['install', '--inline-secrets', '--dry-run'], { env });
    const inlined = await box.run(['install', '--inline-secrets'], { env });
    expect(box.json('.mcp.json').mcpServers.notes.env).toEqual({ API_KEY: SECRET });
    expect(fs.statSync(box.at('.mcp.json')).mode & 0o777).toBe(0o600);
    expect(box.exists('mcpform.lock')).toBe(false);
    expect(fs.statSync(box.at('~/.local/state/mcpform/state.json')).mode & 0o777).toBe(0o600);

    const report = await box.report(['install'], { env: { NOTES_TOKEN: 'rotated' } });
    expect(actions(report)).toEqual({ notes: 'repair' });
    expect(report.json.diagnostics[0].message).toMatch(/NOTES_TOKEN.*rotate/);
    expect(preview.output + inlined.output + report.output + JSON.stringify(box.snapshot())).not.toContain(SECRET);
  });

  test('--inline-secrets refuses a project file that git does not ignore', async () => {
    const box = sandbox({ 'mcpform.yaml': manifest(['claude-code'], { notes: NOTES }) });
    box.git('init');
    const { status, codes } = await box.report(['install', '--inline-secrets'], { env });
    expect([status, codes, box.exists('.mcp.json')]).toEqual([1, ['secret/not-ignored'], false]);
  });
});

describe('--check, --dry-run and status', () => {
  test('--check passes on personal servers, reformatting, unset secrets and missing user files', async () => {
    const box = await installed({ notes: NOTES }, { '.mcp.json': MINE }, ['claude-code', 'claude-desktop']);
    box.write('.mcp.json', JSON.stringify(box.json('.mcp.json')));
    box.write('mcpform.lock', box.read('mcpform.lock').replaceAll('\n', '\r\n'));
    fs.rmSync(box.home, { recursive: true });
    const before = box.snapshot();
    expect(await box.report(['install', '--check'])).toMatchObject({ status: 0, codes: [] });
    expect((await box.report(['install', '--check', '--target', 'claude-desktop'])).codes).toContain('drift/missing');
    expect(box.snapshot()).toEqual(before);
  });

  test.each([
    [{ notes: NOTES, tracker: TRACKER }, 'drift/missing'],
    [{ notes: { command: 'other' } }, 'drift/outdated'],
    [{}, 'drift/stale'],
  ])('--check fails on drift: %j', async (servers, code) => {
    const box = await installed();
    box.write('mcpform.yaml', manifest(['claude-code'], servers));
    expect(await box.report(['install', '--check'])).toMatchObject({ status: 1, codes: [code] });
  });

  test('--dry-run writes nothing, hides what is not ours, and shows the lines that are then written', async () => {
    const foreign =
      '{\n  "mcpServers": {\n    "notes": { "command": "x", "args": ["quiet-unrecognised-value"] }\n  }\n}\n';
    const box = sandbox({
      'mcpform.yaml': manifest(['claude-code', 'codex'], { notes: NOTES, tracker: TRACKER }),
      '.mcp.json': foreign,
    });
    const before = box.snapshot();
    const { json, output } = await box.report(['install', '--dry-run', '--force']);
    expect(box.snapshot()).toEqual(before);
    expect(output).not.toContain('unrecognised');
    await box.run(['install', '--force']);
    for (const { file, diff } of json.files) {
      const added = diff.filter((line) => line.startsWith('+')).map((line) => line.slice(1));
      expect(added.length).toBeGreaterThan(3);
      expect(box.read(file).split('\n')).toEqual(expect.arrayContaining(added));
    }
  });

  test('status shows delivery and state by server and target', async () => {
    const box = await installed({ notes: NOTES }, {}, ['claude-code', 'codex']);
    box.write('mcpform.yaml', manifest(['claude-code', 'codex'], { notes: NOTES, tracker: TRACKER }));
    const lines = (await box.run(['status'])).stdout.split('\n').map((line) => line.split(/ {2,}/));
    expect(lines.slice(0, 3)).toEqual([
      ['server', 'claude-code', 'codex'],
      ['notes', 'installed, native', 'installed, launcher'],
      ['tracker', 'not installed, native', 'not installed, native'],
    ]);
  });
});
