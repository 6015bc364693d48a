import { isInterrupted } from './interrupt.js';

/** Maps in order, with at most `limit` calls under way. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) {
      results[index] = await work(item);
      // The process is about to end by its signal, and must not report what the interruption broke.
      if (isInterrupted()) await new Promise(() => {});
    }
  };
  await Promise.all(Array.from({ length: limit }, worker));
  return results;
}
