import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { REPOSITORY, sandbox } from '../../support/sandbox.js';

const EVERYTHING = path.join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const RECORDER = path.join(REPOSITORY, 'dist/recorder.cjs');
const VALUE = `plain${'-made-up-'}5520`;
const env = { SETTING: VALUE };

async function live(box, flags = ['--timeout', '100']) {
  const result = await box.spawn(['verify', '--live', '--json', ...flags], { env });
  const { servers, diagnostics } = JSON.parse(result.stdout);
  expect(result.output).not.toContain(VALUE);
  return { ...result, results: servers.map((server) => server.live), codes: diagnostics.map(({ code }) => code) };
}

const withScript = (source, entry = {}) =>
  sandbox({
    'server.cjs': source,
    '.mcp.json': { mcpServers: { own: { command: 'node', args: ['server.cjs'], ...entry } } },
  });
const ANSWERS = `process.argv[2] = 'recorded'; require(${JSON.stringify(RECORDER)});`;

async function listening(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, port: server.address().port };
}

describe('server-everything', () => {
  const children = [];
  const ports = {};
  beforeAll(async () => {
    for (const mode of ['streamableHttp', 'sse']) {
      const { server, port } = await listening();
      await once(server.close(), 'close');
      // It has no option for its address, and would listen on every interface.
      const loopback = `import net from 'node:net'; const { listen } = net.Server.prototype;
        net.Server.prototype.listen = function (port, done) { return listen.call(this, port, '127.0.0.1', done); };`;
      const args = ['--import', `data:text/javascript,${encodeURIComponent(loopback)}`, EVERYTHING, mode];
      const child = spawn(process.execPath, args, { env: { PORT: String(port) }, stdio: ['ignore', 'ignore', 'pipe'] });
      children.push(child);
      for await (const chunk of child.stderr.iterator({ destroyOnReturn: false })) if (`${chunk}`.includes(port)) break;
      child.stderr.resume();
      ports[mode] = port;
    }
  });
  afterAll(() => {
    for (const child of children) child.kill('SIGKILL');
  });

  test.each(['native', 'launcher'])('answers over stdio, HTTP and SSE with %s delivery', async (delivery) => {
    const servers = {
      local: { command: 'node', args: [EVERYTHING, 'stdio'], delivery },
      remote: { url: `http://127.0.0.1:${ports.streamableHttp}/mcp`, headers: { 'X-Setting': '${SETTING}' }, delivery },
      older: { url: `http://127.0.0.1:${ports.sse}/sse`, transport: 'sse', delivery },
    };
    const box = sandbox({ 'mcpform.yaml': { version: 1, targets: ['claude-code'], servers } });
    expect((await box.run(['install'])).status).toBe(0);
    const { results, status } = await live(box);
    expect(results).toHaveLength(3);
    for (const result of results) {
      expect(result).toMatchObject({ status: 'ok', name: expect.stringContaining('everything') });
      expect(result.tools).toBeGreaterThan(5);
    }
    expect(status).toBe(0);
  });
});

test("a server gets exactly the host's environment", async () => {
  const toml = `[mcp_servers.a]\ncommand = "node"\nargs = [${JSON.stringify(RECORDER)}, "recorded"]\nenv = { OWN = "1" }\n`;
  const box = sandbox({ '.codex/config.toml': toml });
  expect((await live(box)).results).toMatchObject([{ status: 'ok', tools: 0 }]);
  expect(Object.keys(box.json('recorded').env).sort()).toEqual(['HOME', 'OWN', 'PATH', 'TMPDIR']);
});

test('noise on standard output is reported on success, redacted', async () => {
  const box = withScript(`console.log('using ' + process.env.A); console.log('{}'); ${ANSWERS}`, {
    env: { A: '${SETTING}' },
  });
  const { results, codes, status } = await live(box);
  expect(results).toMatchObject([{ status: 'ok', noise: { lines: 2, first: 'using <redacted>' } }]);
  expect({ codes, status }).toEqual({ codes: ['live/stdout-noise'], status: 0 });
});

test('a failure shows the redacted end of standard error', async () => {
  const source = `for (let n = 0; n < 20000; n++) console.error('line', n); console.error('bad', process.env.A); process.exitCode = 3;`;
  const { results, codes, status } = await live(withScript(source, { env: { A: '${SETTING}' } }));
  expect(results[0].problem).toContain('status 3');
  expect(results[0].stderr).toHaveLength(10);
  expect(results[0].stderr.slice(-2)).toEqual(['line 19999', 'bad <redacted>']);
  expect({ codes, status }).toEqual({ codes: ['live/failed'], status: 1 });
});

test('the start, the end and the Base64 of a credential are hidden', async () => {
  const source = `const key = process.env.API_KEY;
    console.error('key', key.slice(0, 8) + '...' + key.slice(-6)); console.error(btoa(key));`;
  const { results } = await live(withScript(source, { env: { API_KEY: '${SETTING}' } }));
  expect(results[0].stderr).toEqual(['key <redacted>...<redacted>', '<redacted>']);
});

test("a server's error message is given, redacted", async () => {
  const error = `{ code: -32000, message: 'Unknown team ' + process.env.A }`;
  const source = `process.stdin.once('data', (line) =>
    console.log(JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(line).id, error: ${error} })));`;
  const { results } = await live(withScript(source, { env: { A: '${SETTING}' } }));
  expect(results[0].problem).toMatch(/error -32000.*Unknown team <redacted>$/);
});

test("output is withheld where it could hold a command's value", async () => {
  const run = JSON.stringify(['node', '-p', 'process.env.SETTING']);
  const args = ['run', '--from', `V=command:${run}`, '--env', 'A={{V}}', '--', 'node', 'server.cjs'];
  const { results } = await live(withScript('console.error(process.env.A)', { command: 'mcpform', args }));
  expect(results[0].stderr).toEqual([expect.stringContaining('not shown')]);
});

test("values from an entry's env file are hidden too", async () => {
  const servers = {
    own: { command: 'node', args: ['-e', 'console.error(process.env.A)'], envFile: '${workspaceFolder}/.env' },
  };
  const { results } = await live(sandbox({ '.vscode/mcp.json': { servers }, '.env': 'A=from-the-file\n' }));
  expect(results[0].stderr).toEqual(['<redacted>']);
});

test('an inherited variable that is meant for another server is hidden too', async () => {
  const box = withScript('console.error(process.env.SETTING)');
  box.write('~/.claude.json', {
    mcpServers: { other: { command: 'node', args: ['-e', '0'], env: { A: '${SETTING}' } } },
  });
  expect((await live(box)).results.flatMap(({ stderr }) => stderr)).toEqual(['<redacted>']);
});

test('endless output is cut off', async () => {
  const { results } = await live(
    withScript(`const text = 'x'.repeat(1e6); setInterval(() => process.stdout.write(text), 1);`),
  );
  expect(results[0].problem).toContain('more than 16 MiB');
});

test.each(['http', 'sse'])('an endless reply over %s is cut off', async (type) => {
  const text = 'x'.repeat(1e6);
  const server = http.createServer((_, response) => {
    response.writeHead(200, { 'content-type': type === 'sse' ? 'text/event-stream' : 'application/json' });
    response.on('drain', () => response.write(text)).write(`data: ${text}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const { results } = await live(sandbox({ '.mcp.json': { mcpServers: { own: { type, url } } } }));
  server.close().closeAllConnections();
  expect(results[0].problem).toContain('more than 16 MiB');
});

test('an HTTP failure gives its status and not the answer, and a sign-in is no failure', async () => {
  const { server, port } = await listening((request, response) =>
    response.writeHead(401).end(request.headers['x-key']),
  );
  const remote = { type: 'http', url: `http://127.0.0.1:${port}/mcp` };
  const box = sandbox({
    '.mcp.json': { mcpServers: { keyed: { ...remote, headers: { 'X-Key': '${SETTING}' } }, open: remote } },
  });
  const { results } = await live(box).finally(() => server.close());
  expect(results).toMatchObject([{ status: 'failed', problem: expect.stringContaining('401') }, { status: 'skipped' }]);
});

describe('no process is left behind', () => {
  const STUBBORN = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);`;
  const FAMILY = `${STUBBORN}
    const start = (detached) => require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(STUBBORN)}], { detached }).pid;
    require('fs').writeFileSync('pids', JSON.stringify([process.pid, start(false), start(true)]));`;
  const isAlive = (pid) => fs.existsSync(`/proc/${pid}`) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
  const allGone = (box) => eventually(() => expect(box.json('pids').filter(isAlive)).toEqual([]));

  test('after success', async () => {
    const box = withScript(FAMILY + ANSWERS);
    expect((await live(box)).results[0].status).toBe('ok');
    await allGone(box);
  });

  test('after a timeout', async () => {
    const box = withScript(FAMILY);
    expect((await live(box, ['--timeout', '5'])).results[0].problem).toContain('did not answer in 5 s');
    await allGone(box);
  });

  test('after a crash', async () => {
    const box = withScript(`${FAMILY} setTimeout(() => process.exit(1), 3000);`);
    expect((await live(box)).results[0].problem).toContain('status 1');
    await allGone(box);
  });

  test('after Ctrl-C', async () => {
    const box = withScript(FAMILY);
    const child = box.start(['verify', '--live', '--timeout', '100']);
    await eventually(() => box.json('pids'));
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    await allGone(box);
  });
});
