// A transport's own error text may quote the URL, a header or the response, so only status numbers and codes are used.

interface TransportError {
  readonly name?: string;
  readonly message?: string;
  readonly code?: unknown;
  readonly status?: unknown;
  readonly cause?: unknown;
}

export function httpStatusOf(thrown: unknown): number | undefined {
  const { name, message, status, code } = (thrown ?? {}) as TransportError;
  if (name === 'InsufficientScopeError') return 403;
  const inText = /^Error POSTing to endpoint \(HTTP (\d{3})\)/.exec(message ?? '')?.[1];
  return [status, code, Number(inText)].find((each): each is number => typeof each === 'number' && each >= 300);
}

export function describeFailure(thrown: unknown): string {
  const status = httpStatusOf(thrown);
  if (status !== undefined) return `The server answered HTTP ${status}. ${adviceFor(status)}`;
  const code = systemCodeOf(thrown);
  if (code) return `The connection to the server failed (${code}). Check the url and the network.`;
  return 'The connection broke, or the answer was not MCP. Check the url and the transport.';
}

function adviceFor(status: number): string {
  if (status === 401) return 'Check the Authorization header and its variable, or set `auth: oauth`.';
  if (status === 403) return 'Check what the credential is allowed to do.';
  if (status < 400) return 'A redirect to another origin is not followed. Put the final address in url.';
  if (status === 429 || status >= 500) return 'Try again later.';
  return 'Check the url and the transport.';
}

function systemCodeOf(thrown: unknown): string | undefined {
  const { cause, message } = (thrown ?? {}) as TransportError;
  if (cause === undefined) return /\bE(?:CONN[A-Z]{1,10}|NOTFOUND|TIMEDOUT|AI_AGAIN)\b/.exec(message ?? '')?.[0];
  const { code } = (cause ?? {}) as TransportError;
  return typeof code === 'string' && /^[A-Z_]{1,50}$/.test(code) ? code : systemCodeOf(cause);
}
