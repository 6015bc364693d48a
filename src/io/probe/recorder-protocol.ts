/** What a process was started with. */
export interface Recording {
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
}

export interface RpcMessage {
  readonly id?: string | number;
  readonly method?: string;
  readonly params?: { readonly protocolVersion?: string };
  readonly result?: unknown;
  readonly error?: unknown;
}

export function parseMessage(text: string): RpcMessage {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** The reply of an MCP server that has no tools. A notification gets none. */
export function recorderReply({ id, method, params }: RpcMessage): string | undefined {
  if (id === undefined || method === undefined) return undefined;
  const reply = (body: object): string => JSON.stringify({ jsonrpc: '2.0', id, ...body });
  if (method === 'ping') return reply({ result: {} });
  if (method === 'tools/list') return reply({ result: { tools: [] } });
  if (method !== 'initialize') return reply({ error: { code: -32601, message: 'The recorder has no such method.' } });
  const serverInfo = { name: 'mcpform-recorder', version: '1' };
  return reply({ result: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo } });
}
