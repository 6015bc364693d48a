// After --save, the server must really still receive the value.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { parse, stringify } from 'smol-toml';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';

const [KEY, TOKEN] = [`k8Zq${'2LmP0vXw7Rt5'}`, `p4Rk${'8Zp1$Qx2Lw9'}`];
const SAVE = ['--save', '--store', 'file'];
const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'host', version: '1' } };

describe.each([
  ['repair', [['repair', ...SAVE]]],
  ['import', [['import', ...SAVE], ['install']]],
])('%s', (_, commands) => {
  /** Codex gives a server a few standard variables and those that its entry names. */
  async function savedForCodex(entry) {
    const box = sandbox({ '.codex/config.toml': stringify({ mcp_servers: { notes: entry } }) });
    const env = { XDG_CONFIG_HOME: box.at('~/elsewhere') };
    for (const command of commands) expect((await box.run(command, { env })).status).toBe(0);
    const text = box.read('.codex/config.toml');
    for (const value of [KEY, TOKEN]) expect(text).not.toContain(value);
    const { command, args, env_vars } = parse(text).mcp_servers.notes;
    const forwarded = Object.fromEntries(Object.entries(env).filter(([name]) => env_vars.includes(name)));
    return [command, args, { cwd: box.project, env: { HOME: box.home, PATH: box.env.PATH, ...forwarded } }];
  }

  test('a local server', async () => {
    const args = ['-p', 'process.env.API_KEY + process.argv[2]', '--', '--token', TOKEN];
    const { stdout } = spawnSync(...(await savedForCodex({ command: 'node', args, env: { API_KEY: KEY } })));
    expect(String(stdout).trim()).toBe(KEY + TOKEN);
  });

  test('a remote server', async () => {
    const server = http.createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${server.address().port}/mcp?api_key=${KEY}`;
    const child = spawn(...(await savedForCodex({ url, http_headers: { Authorization: `Bearer ${TOKEN}` } })));
    onTestFinished(() => void child.kill());
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
    const [request] = await once(server, 'request');
    expect([request.url, request.headers.authorization]).toEqual([`/mcp?api_key=${KEY}`, `Bearer ${TOKEN}`]);
  });
});

test.runIf(process.platform === 'linux')(
  'with no keychain, --save changes nothing and names the flag that helps',
  async () => {
    const box = sandbox({ '.mcp.json': { mcpServers: { notes: { command: 'x', env: { API_KEY: KEY } } } } });
    const before = box.snapshot();
    const { status, stderr } = await box.run(['repair', '--save']);
    expect([status, box.snapshot()]).toEqual([2, before]);
    expect(stderr).toContain('again with --store file');
  },
);
