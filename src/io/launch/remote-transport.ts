import type { FetchLike, Transport } from '@modelcontextprotocol/client';
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { RemoteLaunch } from '../../core/template/launch.js';

/** A redirect to another origin is refused, so that the headers go only where the user sent them. */
export function remoteTransport({ url, headers, transport }: RemoteLaunch<string>, fetch: FetchLike): Transport {
  const Kind = transport === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Kind(new URL(url), { fetch, requestInit: { headers: [...headers] }, redirectPolicy: 'same-origin' });
}

/** Tells the server that the session is over, if the transport has a way to. */
export async function endSession(transport: Transport): Promise<void> {
  if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
}
