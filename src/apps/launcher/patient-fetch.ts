interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** Node gives up on a response after five silent minutes, which an event stream or a slow tool outlasts. */
const patient: Dispatcher = {
  dispatch(options, handler) {
    const shared = (version: number): Dispatcher =>
      Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`));
    return (shared(2) ?? shared(1)).dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
};

/** `fetch` that leaves time limits to the host. */
export function patientFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, dispatcher: patient } as RequestInit);
}
