// A parser's memory grows with the number of tokens, not of bytes: a dense file far below the size limit fills the heap.
import { Refusal } from './refusal.js';

export function tooDense(limit: number, what: string, offset: number): Refusal {
  const message = `This file passes the limit of ${limit.toLocaleString('en')} ${what}. Make it smaller.`;
  return new Refusal('limit/tokens', message, offset);
}

/** Refuses a text with more than `limit` of these signs, wherever they stand. `signs` has the g flag. */
export function limitSigns(text: string, signs: RegExp, limit: number, what: string): void {
  if (text.length <= limit) return;
  for (let count = 1; signs.test(text); count++) if (count > limit) throw tooDense(limit, what, signs.lastIndex - 1);
}
