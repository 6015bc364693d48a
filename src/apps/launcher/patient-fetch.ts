import { getGlobalDispatcher } from 'undici';

// Node gives up on a response after five silent minutes, which an event stream or a slow tool outlasts.
// Building on the global dispatcher keeps the proxy that Node sets up under NODE_USE_ENV_PROXY.
const dispatcher = getGlobalDispatcher().compose(
  (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
);

/** `fetch` that leaves time limits to the host. */
export function patientFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, dispatcher } as RequestInit);
}
