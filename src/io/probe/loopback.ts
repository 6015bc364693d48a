// What a real host talks to in place of the network: remote servers that record, and a model that says "ok".
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';
import type { Transport } from '../../core/template/launch.js';
import { parseMessage, recorderReply } from './recorder-protocol.js';

export interface RequestRecording {
  readonly transport: Transport;
  /** What follows the `?`, still encoded. */
  readonly query: string;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
}

export interface Loopback {
  readonly origin: string;
  /** The first request to each `/mcp/ID`. */
  readonly requests: ReadonlyMap<string, RequestRecording>;
  close(): void;
}

const JSON_TYPE = { 'content-type': 'application/json' };
const STREAM_TYPE = { 'content-type': 'text/event-stream' };

/** The model answers only after `settled`, because a host that has its answer stops starting servers. */
export async function serveLoopback(settled: () => Promise<void>): Promise<Loopback> {
  const requests = new Map<string, RequestRecording>();
  const streams = new Map<string, http.ServerResponse>();
  const route = (request: http.IncomingMessage, transport: Transport): [area: string, id: string] => {
    const [, area = '', id = '', query = ''] =
      /^(?:http:\/\/127[\d.:]+)?\/(\w+)\/([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
    if (area === 'mcp' && !requests.has(id)) {
      const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
      requests.set(id, { transport, query, headers });
    }
    return [area, id];
  };

  const respond = async (request: http.IncomingMessage, response: http.ServerResponse): Promise<unknown> => {
    const posts = request.method === 'POST';
    const opensStream = !posts && request.headers.accept === STREAM_TYPE['content-type'];
    const body = await readBody(request);
    // Any other request is the host looking for OAuth metadata.
    if (!posts && !opensStream) return response.writeHead(404).end();
    const [area, id] = route(request, posts ? 'http' : 'sse');
    if (area === 'v1') return settled().then(() => complete(response, /"stream":\s*true/.test(body)));
    const reply = recorderReply(parseMessage(body));
    if (area === 'messages' && reply) streams.get(id)?.write(`event: message\ndata: ${reply}\n\n`);
    if (posts)
      return area === 'mcp' && reply ? response.writeHead(200, JSON_TYPE).end(reply) : response.writeHead(202).end();
    if (requests.get(id)?.transport !== 'sse') return response.writeHead(405).end();
    streams.set(id, response);
    return response.writeHead(200, STREAM_TYPE).write(`event: endpoint\ndata: /messages/${id}\n\n`);
  };

  const server = http.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  server.on('upgrade', (request, socket) => {
    route(request, 'ws');
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** A chat completion in OpenAI's format. */
function complete(response: http.ServerResponse, streamed: boolean): void {
  const choice = {
    index: 0,
    finish_reason: 'stop',
    [streamed ? 'delta' : 'message']: { role: 'assistant', content: 'ok' },
  };
  const completion = JSON.stringify({ id: 'probe', created: 0, model: 'mock', choices: [choice] });
  if (streamed) response.writeHead(200, STREAM_TYPE).end(`data: ${completion}\n\ndata: [DONE]\n\n`);
  else response.writeHead(200, JSON_TYPE).end(completion);
}
