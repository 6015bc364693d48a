// MCP over the streams of a process that is already running. The SDK's own transport would add to its environment.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/client';
import { LIMITS } from '../../core/diagnostics/limits.js';

export class ServerTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  /** Lines on standard output that are not messages. */
  readonly noise: { lines: number; first?: string } = { lines: 0 };
  /** Resolves if the server prints more than the limit. */
  readonly flooded: Promise<void>;

  constructor(private readonly child: ChildProcessWithoutNullStreams) {
    let [pending, size] = ['', 0];
    this.flooded = new Promise((resolve) => {
      child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
        size += chunk.length;
        if (size > LIMITS.serverOutputBytes) {
          child.stdout.destroy();
          return resolve();
        }
        const lines = chunk.split('\n');
        lines[0] = pending + lines[0];
        pending = lines.pop() ?? '';
        for (const line of lines) this.receive(line);
      });
      child.stdout.on('end', () => this.receive(pending));
    });
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    this.child.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  private receive(line: string): void {
    if (line.trim() === '') return;
    const message = line.trimStart().startsWith('{') ? parsed(line) : undefined;
    if (message) this.onmessage?.(message);
    else {
      this.noise.lines++;
      this.noise.first ??= line;
    }
  }
}

function parsed(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line);
  } catch {
    return undefined;
  }
}
