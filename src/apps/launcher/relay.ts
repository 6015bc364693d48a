import type { JSONRPCMessage, JSONRPCRequest, RequestId, Transport } from '@modelcontextprotocol/client';
import { isJSONRPCRequest, PROTOCOL_VERSION_META_KEY, SseError } from '@modelcontextprotocol/client';
import type { RemoteLaunch } from '../../core/template/launch.js';
import { describeFailure, httpStatusOf } from '../../io/launch/remote-failure.js';
import { endSession, remoteTransport } from '../../io/launch/remote-transport.js';
import { patientFetch } from './patient-fetch.js';

const INTERNAL_ERROR = -32603;

interface Host {
  readonly deliver: (message: JSONRPCMessage) => void;
  readonly warn: (message: string) => void;
  /** There is no session any more. Only the host can begin another, by starting the launcher again. */
  readonly onLost: () => void;
}

interface OpenRequest {
  readonly method: string;
  readonly answered: Promise<void>;
  readonly settle: () => void;
  /** A request that names its own protocol version belongs to no session, and is cancelled by closing its stream. */
  readonly stream?: AbortController;
}

/** Carries messages between a host and a remote server, and sees to it that every request gets an answer. */
export class Relay {
  readonly #host: Host;
  readonly #transport: Transport;
  readonly #open = new Map<RequestId, OpenRequest>();
  #started?: Promise<void>;
  /** Messages wait here while the handshake, which gives the session id and protocol version, is under way. */
  #queue: Promise<unknown> = Promise.resolve();
  readonly #sending = new Set<Promise<void>>();
  #closed = false;

  constructor(launch: RemoteLaunch<string>, host: Host) {
    this.#host = host;
    this.#transport = remoteTransport(launch, patientFetch);
    this.#transport.onmessage = (message) => this.#receive(message);
    this.#transport.onerror = (thrown) => {
      if (this.#closed) return;
      // With SSE the stream is the session: a new stream would be a session that nobody has initialised.
      if (thrown instanceof SseError) this.#lose(describeFailure(thrown));
      else host.warn(describeFailure(thrown));
    };
  }

  send(message: JSONRPCMessage): void {
    // The server may be waiting for this answer in the middle of the handshake.
    if (!('method' in message)) return void this.#post(message);
    const answered = isJSONRPCRequest(message) ? this.#expectAnswer(message) : undefined;
    this.#queue = this.#queue.then(() => {
      if (message.method === 'notifications/cancelled') {
        const id = message.params?.requestId as RequestId;
        const stream = this.#open.get(id)?.stream;
        this.#settle(id);
        if (stream) return stream.abort();
      }
      const posted = this.#post(message);
      if (message.method === 'initialize') return answered;
      return message.method === 'notifications/initialized' ? posted : undefined;
    });
  }

  /** Resolves once all that the host has sent is delivered and answered. */
  async drain(): Promise<void> {
    await this.#queue;
    await Promise.all([...this.#sending, ...[...this.#open.values()].map(({ answered }) => answered)]);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await endSession(this.#transport);
    await this.#transport.close();
  }

  #expectAnswer({ id, method, params }: JSONRPCRequest): Promise<void> {
    let settle = (): void => {};
    const answered = new Promise<void>((resolve) => {
      settle = resolve;
    });
    const hasOwnStream = this.#transport.hasPerRequestStream && params?._meta?.[PROTOCOL_VERSION_META_KEY];
    this.#open.set(id, { method, answered, settle, ...(hasOwnStream ? { stream: new AbortController() } : {}) });
    return answered;
  }

  #post(message: JSONRPCMessage): Promise<void> {
    const sending = this.#transmit(message).finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
    return sending;
  }

  async #transmit(message: JSONRPCMessage): Promise<void> {
    const id = isJSONRPCRequest(message) ? message.id : undefined;
    const onRequestStreamEnd = (): void => this.#fail(id, 'The server closed the connection before it answered.');
    const requestSignal = id === undefined ? undefined : this.#open.get(id)?.stream?.signal;
    try {
      this.#started ??= this.#transport.start();
      await this.#started;
      if (!this.#closed) await this.#transport.send(message, { onRequestStreamEnd, requestSignal });
    } catch (thrown) {
      if (httpStatusOf(thrown) === 404 && this.#transport.sessionId) {
        this.#lose('The server has ended the session. Reconnect to it in the host.');
      } else this.#fail(id, describeFailure(thrown));
    }
  }

  #receive(message: JSONRPCMessage): void {
    if ('result' in message && this.#open.get(message.id)?.method === 'initialize') {
      const { protocolVersion } = message.result;
      if (typeof protocolVersion === 'string') this.#transport.setProtocolVersion?.(protocolVersion);
    }
    this.#host.deliver(message);
    if (!('method' in message) && message.id !== undefined) this.#settle(message.id);
  }

  #settle(id: RequestId): void {
    this.#open.get(id)?.settle();
    this.#open.delete(id);
  }

  #fail(id: RequestId | undefined, reason: string): void {
    if (id === undefined || !this.#open.has(id)) return;
    if (this.#open.get(id)?.method === 'initialize') this.#lose(reason);
    else this.#answerWithError(id, reason);
  }

  #lose(reason: string): void {
    if (this.#closed) return;
    this.#host.warn(reason);
    for (const id of this.#open.keys()) this.#answerWithError(id, reason);
    this.#host.onLost();
  }

  #answerWithError(id: RequestId, reason: string): void {
    this.#receive({ jsonrpc: '2.0', id, error: { code: INTERNAL_ERROR, message: `mcpform: ${reason}` } });
  }
}
