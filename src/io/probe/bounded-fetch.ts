import type { FetchLike } from '@modelcontextprotocol/client';
import { LIMITS } from '../../core/diagnostics/limits.js';

/** A `fetch` whose replies stall once they pass the limit together. `flooded` then resolves. */
export function boundedFetch(): { fetch: FetchLike; flooded: Promise<void> } {
  let size = 0;
  let flood = (): void => {};
  const flooded = new Promise<void>((resolve) => {
    flood = resolve;
  });
  const transform = async (chunk: Uint8Array, output: TransformStreamDefaultController): Promise<void> => {
    size += chunk.length;
    if (size <= LIMITS.serverOutputBytes) return output.enqueue(chunk);
    flood();
    await new Promise(() => {});
  };
  return {
    flooded,
    async fetch(url, init) {
      const reply = await fetch(url, init);
      if (!reply.body) return reply;
      const bounded = new Response(reply.body.pipeThrough(new TransformStream({ transform })), reply);
      return Object.defineProperty(bounded, 'url', { value: reply.url });
    },
  };
}
