import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sandbox } from '../../support/sandbox.js';

const SECRET = `k8Zq${'2LmP0vXw7Rt5'}`;
const notes = { command: 'node', args: ['-p', 'process.env.API_KEY'], env: { API_KEY: SECRET } };
const SAVE = ['--save', '--store', 'file'];
const manifestOf = (box) => parse(box.read('mcpform.yaml'));
const holders = (box) => Object.entries(box.snapshot()).flatMap(([file, text]) => (text.includes(SECRET) ? file : []));

describe('init', () => {
  test('with nothing to find writes a starter whose schema is beside it', () => {
    const box = sandbox();
    expect(box.run(['init']).status).toBe(0);
    expect(box.read('mcpform.yaml')).toContain('$schema=./mcpform.schema.json');
    expect(box.json('mcpform.schema.json').properties).toHaveProperty('servers');
    expect(box.run(['install']).status).toBe(0);
  });

  test('with --save leaves a secret in the store alone, and the server still gets it', () => {
    const box = sandbox({ '.mcp.json': { mcpServers: { notes } }, '.vscode/mcp.json': { servers: { notes } } });
    const runs = [box.run(['init', '--yes', ...SAVE]), box.run(['install']), box.run(['install', '--check'])];
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(runs.map(({ output }) => output).join()).not.toContain(SECRET);
    expect(manifestOf(box)).toMatchObject({
      targets: ['claude-code', 'vscode'],
      variables: { API_KEY: { from: 'store' } },
    });
    expect(holders(box)).toEqual(['home/.config/mcpform/secrets.env']);
    const { command, args } = box.json('.mcp.json').mcpServers.notes;
    expect(spawnSync(command, args, { cwd: box.project, env: box.env, encoding: 'utf8' }).stdout).toBe(`${SECRET}\n`);
  });

  test("with --global takes the user's servers, and not those of projects", () => {
    const projects = { '/elsewhere': { mcpServers: { theirs: { command: 'y' } } } };
    const box = sandbox({ '~/.claude.json': { mcpServers: { mine: { command: 'x' } }, projects } });
    expect(box.report(['init', '--global']).codes).toEqual(['import/other-project']);
    expect(parse(box.read('~/.config/mcpform/mcpform.yaml'))).toEqual({
      version: 1,
      targets: ['claude-code'],
      servers: { mine: { command: 'x' } },
    });
    expect(box.run(['install', '--global']).status).toBe(0);
  });

  test('passes over a config that links out of the project', () => {
    const box = sandbox({ '~/private.json': { mcpServers: { mine: { command: 'x' } } } });
    fs.symlinkSync(box.at('~/private.json'), box.at('.mcp.json'));
    expect(box.report(['init'])).toMatchObject({ codes: ['import/outside-project'], json: { servers: [] } });
  });
});

describe("a secret's only copy", () => {
  const claude = { '.mcp.json': { mcpServers: { notes } } };
  const underForeignKey = { 'opencode.json': { mcp: { notes: { type: 'local', command: ['x'], env: notes.env } } } };

  test.each([[claude], [underForeignKey]])('stays until it is saved: case %#', (files) => {
    const box = sandbox(files);
    box.run(['import']);
    expect(box.run(['install']).status).toBe(1);
    expect(holders(box)).toEqual([`project/${Object.keys(files)[0]}`]);
    expect([box.run(['import', ...SAVE]).status, box.run(['install']).status]).toEqual([0, 0]);
    expect(holders(box)).toEqual(['home/.config/mcpform/secrets.env']);
  });

  test.each([
    [[], { API_KEY: SECRET }],
    [['--force'], {}],
  ])('may go with the flags %j and a second copy or none', (flags, env) => {
    const box = sandbox(claude);
    box.run(['import']);
    box.run(['import', ...flags], { env });
    expect(box.report(['install'], { env }).codes).toContain('secret/rotate');
    expect(holders(box)).toEqual([]);
  });

  test("under a host's own key stays in that file", () => {
    const oauth = { clientSecret: SECRET };
    const box = sandbox({
      '.mcp.json': { mcpServers: { s: { type: 'http', url: 'https://a.test/${env:A}', oauth } } },
    });
    box.run(['import']);
    expect(box.run(['install']).status).toBe(0);
    expect(box.json('.mcp.json').mcpServers.s).toEqual({ type: 'http', url: 'https://a.test/${A}', oauth });
    expect(holders(box)).toEqual(['project/.mcp.json']);
  });
});

describe('import', () => {
  test('gives each host its own version of a server that differs, and a second run changes nothing', () => {
    const box = sandbox({
      '.mcp.json': { mcpServers: { a: { command: 'x' }, 'My Notes': { command: 'n' } } },
      '.cursor/mcp.json': { mcpServers: { a: { command: 'y' } } },
    });
    box.run(['import']);
    expect(box.report(['import'])).toMatchObject({ status: 0, json: { manifest: { action: 'unchanged' } } });
    expect(box.run(['install']).status).toBe(0);
    expect(box.json('.mcp.json').mcpServers).toEqual({ a: { command: 'x' }, 'My-Notes': { command: 'n' } });
    expect(box.json('.cursor/mcp.json').mcpServers).toEqual({
      'a-cursor': { command: 'y' },
      'My-Notes': { command: 'n' },
    });
    expect(box.report(['import'])).toMatchObject({ codes: [], json: { manifest: { action: 'unchanged' } } });
  });

  test('extends a manifest without disturbing it, and replaces a server only with --force', () => {
    const before = 'version: 1 # ours\ntargets: [vscode]\nservers:\n  a: { command: old, description: Kept }\n';
    const box = sandbox({
      'mcpform.yaml': before,
      '.mcp.json': { mcpServers: { a: { command: 'x' }, b: { command: 'z' } } },
    });
    expect(box.report(['import', '.mcp.json'])).toMatchObject({ status: 1, codes: ['import/conflict'] });
    expect(box.read('mcpform.yaml')).toBe(`${before.replace('vscode', 'vscode, claude-code')}  b:\n    command: z\n`);
    expect(box.run(['import', '--force']).status).toBe(0);
    expect(manifestOf(box).servers.a).toEqual({ command: 'x', description: 'Kept' });
  });

  test('does not hide the values of an envFile behind variables that are passed on', () => {
    const mcpServers = { s: { command: 'docker', args: ['run', '-e', 'A', 'image'], envFile: '.env' } };
    const box = sandbox({ '.cursor/mcp.json': { mcpServers } });
    expect([box.run(['import']).status, box.run(['install']).status]).toEqual([0, 0]);
    expect(box.json('.cursor/mcp.json')).toEqual({ mcpServers });
  });

  test.each(['mcpform.yaml', 'mcpform.schema.json'])('does not write through a link at %s', (name) => {
    const box = sandbox({ '.mcp.json': { mcpServers: { s: { command: 'x' } } } });
    fs.symlinkSync(box.at('~/elsewhere'), box.at(name));
    box.run(['import']);
    expect(box.exists('~/elsewhere')).toBe(false);
  });

  test('does not own an entry that the manifest keeps from that host', () => {
    const box = sandbox({
      'mcpform.yaml': 'version: 1\ntargets: [vscode]\nservers:\n  a: { command: x, targets: [vscode] }\n',
      '.mcp.json': { mcpServers: { a: { command: 'x' } } },
    });
    box.run(['import']);
    box.run(['install']);
    expect(box.json('.mcp.json').mcpServers).toHaveProperty('a');
  });

  test('names a plugin that has only a bare list of servers', () => {
    const box = sandbox({ '.mcp.json': { s: { command: '${CLAUDE_PLUGIN_ROOT}/x' } } });
    box.run(['import', '.mcp.json', '--host', 'claude-plugin']);
    expect(box.run(['install']).status).toBe(0);
    expect(box.json('.claude-plugin/plugin.json')).toMatchObject({
      name: 'project',
      mcpServers: box.json('.mcp.json'),
    });
  });

  test.each([
    [['broken.json', '--host', 'cursor'], 2],
    [['.mcp.json', 'missing.json'], 2],
    [['package.json'], 2],
    [['--host', 'nobody'], 2],
    [['--dry-run', ...SAVE], 0],
  ])('%j writes nothing', (args, status) => {
    const box = sandbox({
      '.mcp.json': { mcpServers: { notes } },
      'broken.json': '{"mcpServers": {',
      'package.json': {},
    });
    const before = box.snapshot();
    expect(box.run(['import', ...args])).toMatchObject({ status, output: expect.not.stringContaining(SECRET) });
    expect(box.snapshot()).toEqual(before);
  });
});

describe('a value that is known to be secret', () => {
  test('from another entry never enters the manifest, and keeps its only copy', () => {
    const bare = { command: 'srv', args: [SECRET], description: `uses ${SECRET}`, note: SECRET };
    const box = sandbox({ '.mcp.json': { mcpServers: { bare, notes } } });
    const runs = [box.run(['init']), box.run(['install', '--target', 'claude-code', '--target', 'cursor'])];
    expect(manifestOf(box).servers.bare).toEqual({
      command: 'srv',
      args: ['${API_KEY}'],
      description: 'uses <redacted>',
    });
    expect(holders(box)).toEqual(['project/.mcp.json']);
    expect(box.json('.mcp.json').mcpServers.bare).toEqual(bare);
    expect(runs.map(({ output }) => output).join()).not.toContain(SECRET);
  });

  test('from the environment becomes that variable when a shell filled it in', () => {
    const box = sandbox();
    const { output } = box.run(['add', 'notes', '--', 'srv', SECRET], { env: { NOTES_TOKEN: SECRET } });
    expect(manifestOf(box).servers.notes.args).toEqual(['${NOTES_TOKEN}']);
    expect(output).not.toContain(SECRET);
  });
});

test("a stand-in does not get the variable of another server's key", () => {
  const sample = { command: 'srv', env: { API_KEY: 'YOUR_API_KEY' } };
  const box = sandbox({ '.mcp.json': { mcpServers: { maps: sample, notes, wiki: sample } } });
  box.run(['init']);
  const keys = Object.values(manifestOf(box).servers).map(({ env }) => env.API_KEY);
  expect(keys).toEqual(['${MAPS_API_KEY}', '${API_KEY}', '${WIKI_API_KEY}']);
});

test('a credential in a comment is reported, and install keeps its only copy', () => {
  const text = `[mcp_servers.notes]\ncommand = "x"\n[mcp_servers.notes.env]\nA_KEY = "2Lm${'P0vXw7Rt5k8'}" # was API_KEY=${SECRET}\n`;
  const box = sandbox({ '.codex/config.toml': text });
  expect(box.run(['init', ...SAVE]).output).toContain('This comment holds a credential');
  const { status, json, output } = box.report(['install']);
  expect([status, box.read('.codex/config.toml')]).toEqual([1, text]);
  expect(json.diagnostics).toContainEqual(expect.objectContaining({ code: 'secret/only-copy', line: 4 }));
  expect(output).not.toContain(SECRET);
  expect([box.run(['repair', ...SAVE]).status, box.run(['install']).status]).toEqual([0, 0]);
  expect(holders(box)).toEqual(['home/.config/mcpform/secrets.env']);
});

test('--save is not advised for a secret under a key that is left out', () => {
  const box = sandbox({
    '.mcp.json': { mcpServers: { notes: { type: 'http', url: 'https://example.com', env: notes.env } } },
  });
  expect(box.run(['init']).output).toContain('Take it out of the key that was left out');
});

test.each([
  ['apm.yml', { dependencies: { mcp: [{ name: 'notes', registry: false, ...notes }] } }],
  ['old/.mcp.json', { mcpServers: { notes } }],
])('the credentials that will stay in %s are not passed over in silence', (file, content) => {
  const { json } = sandbox({ [file]: content }).report(['import', file, ...SAVE]);
  expect(json.diagnostics.at(-1)).toMatchObject({
    file,
    code: 'secret/literal',
    message: expect.stringContaining('stay in this file'),
  });
});

test('a generated value under a key that is left out survives the next install', () => {
  const remote = {
    type: 'http',
    url: 'https://example.com',
    headers: { Authorization: 'Bearer ${T}' },
    env: { T: SECRET },
  };
  const box = sandbox({ '.mcp.json': { mcpServers: { notes: remote } } });
  expect(box.report(['init']).codes).toContain('secret/only-copy');
  box.run(['install']);
  expect(holders(box)).toEqual(['project/.mcp.json']);
});

test("an argument that Copilot CLI fills in from the entry's env keeps that value", () => {
  const entry = { command: 'x', args: ['--dir=${DIR}', '${OTHER}'], env: { DIR: '/data' } };
  const box = sandbox({ '.github/mcp.json': { mcpServers: { notes: entry } } });
  box.run(['init']);
  expect(manifestOf(box).servers.notes).toEqual({ ...entry, args: ['--dir=/data', '${OTHER}'] });
});
