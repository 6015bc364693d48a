import { error } from '../diagnostics/diagnostic.js';
import { Failure } from '../diagnostics/failure.js';
import type { RemoteLaunch } from '../template/launch.js';

/** Refuses what cannot be sent. Left to fetch, the error would quote the URL or the header's value. */
export function checkEndpoint({ url, headers, transport }: RemoteLaunch<string>): void {
  const refuse = (message: string): Failure => new Failure(error('launcher/endpoint', message));
  if (transport === 'ws') throw refuse('The launcher does not bridge WebSocket. Use transport: http or sse.');
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol !== 'http:' && parsed?.protocol !== 'https:') {
    throw refuse('The url is not a valid http:// or https:// address. Check it and the variables in it.');
  }
  if (parsed.username || parsed.password) {
    throw refuse('The url holds a user name or password. Send them in an Authorization header.');
  }
  for (const [name, value] of headers) {
    try {
      new Headers([[name, value]]);
    } catch {
      throw refuse(`The header ${name} cannot be sent. Check it for a line break or a character outside Latin-1.`);
    }
  }
}
