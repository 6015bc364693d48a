import { setTimeout as delay } from 'node:timers/promises';
import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/client';
import type { RemoteLaunch } from '../../core/template/launch.js';
import { type Ending, whenParentDies } from './lifetime.js';
import { Relay } from './relay.js';

/** How long answers are awaited after the host has closed standard input. */
const DRAIN_MS = 10_000;
/** Hosts follow SIGTERM with SIGKILL after about two seconds. */
const CLOSE_MS = 1500;

/** Stands in for a remote server on standard input and output. */
export async function bridge(launch: RemoteLaunch<string>, warn: (message: string) => void): Promise<Ending> {
  let end = (_: Ending): void => {};
  const ended = new Promise<Ending>((resolve) => {
    end = resolve;
  });
  let lastWarning: string | undefined;
  const relay = new Relay(launch, {
    deliver: (message) => process.stdout.write(serializeMessage(message)),
    warn(message) {
      if (message !== lastWarning) warn(message);
      lastWarning = message;
    },
    onLost: () => end(1),
  });

  // The host is trusted with the size of its own messages.
  const input = new ReadBuffer({ maxBufferSize: Number.POSITIVE_INFINITY });
  const read = (chunk: Buffer): void => {
    input.append(chunk);
    for (;;) {
      try {
        const message = input.readMessage();
        if (!message) return;
        relay.send(message);
      } catch {
        warn('Skipped a line from the host that is not a JSON-RPC message.');
      }
    }
  };
  process.stdin.on('data', read).on('end', async () => {
    read(Buffer.from('\n'));
    await Promise.race([relay.drain(), delay(DRAIN_MS)]);
    end(0);
  });
  for (const stream of [process.stdin, process.stdout]) stream.on('error', () => end(0));
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) process.on(signal, () => end(signal));
  whenParentDies(() => end(0));

  const ending = await ended;
  await Promise.race([relay.close(), delay(CLOSE_MS)]);
  const flushed = new Promise((resolve) => process.stdout.write('', resolve));
  await Promise.race([flushed, delay(ending === 0 ? DRAIN_MS : CLOSE_MS)]);
  return ending;
}
