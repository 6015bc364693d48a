import http from 'node:http';
import { onTestFinished } from 'vitest';

/** A server.json with one npm package. */
export function listing(pack = {}, rest = {}) {
  return {
    name: 'com.example/notes',
    description: 'Keeps notes',
    version: '1.2.3',
    packages: [
      { registryType: 'npm', identifier: '@example/notes', version: '1.2.3', transport: { type: 'stdio' }, ...pack },
    ],
    ...rest,
  };
}

export function row(server, status = 'active') {
  return { server, _meta: { 'io.modelcontextprotocol.registry/official': { status } } };
}

/** Serves on loopback until the test ends. What `answer` returns is sent as JSON; undefined leaves the reply to it. */
export async function serve(answer) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    const body = answer(new URL(request.url, 'http://127.0.0.1'), response);
    if (body !== undefined) response.end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { requests, close, env: { MCP_REGISTRY_URL: `http://127.0.0.1:${server.address().port}` } };
}

/** The registry's API over `rows`, oldest first, in pages of two. */
export function serveRegistry(rows) {
  return serve(({ pathname, searchParams }, response) => {
    if (pathname === '/v0.1/servers') {
      const matches = rows.filter(({ server }) => server.name.includes(searchParams.get('search')));
      const start = Number(searchParams.get('cursor')?.replace('at/&', '') ?? 0);
      const nextCursor = start + 2 < matches.length ? `at/&${start + 2}` : '';
      return { servers: matches.slice(start, start + 2), metadata: { nextCursor } };
    }
    const [, name, version] = (/^\/v0\.1\/servers\/([^/]+)\/versions\/([^/]+)$/.exec(pathname) ?? []).map(
      decodeURIComponent,
    );
    const found = rows.findLast(({ server }) => server.name === name && ['latest', server.version].includes(version));
    if (!found) response.statusCode = 404;
    return found ?? { title: 'Not Found', status: 404 };
  });
}
