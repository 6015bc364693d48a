// The places within one string where a secret would stand: after a telling name or flag, or in a URL.
import type { Span } from '../diagnostics/diagnostic.js';
import { type SecretKind, secretKind } from './names.js';

export interface Position extends Span {
  readonly kind: SecretKind;
  /** What the value is called there. */
  readonly name: string;
  /** The name is an environment variable's. */
  readonly inEnvironment?: boolean;
}

const SCHEME = /(?:bearer|basic|token|bot|api-?key|key|ssws)[ \t\u00A0]{1,8}/iy;
const LABEL = /(?<![\w.-])([\w.-]{1,80})(?:(\\?["']?[ \t]{0,8}[:=][ \t]{0,8})|[ \t]{1,8})/g;
const QUOTED = /(\\?["'])/y;
const BARE = /[^\s"'`&;,\\]*/y;
const IN_QUERY = /[^\s"'`&#\\]*/y;
const USER_PART = /(?<=[a-z\d]:\/\/)([^\s/?#:"'\\]{0,256})(?::([^\s/"'\\]{1,1024}))?@/gi;
/** A database's password may hold a slash, which ends the user part of any other URL. Go's drivers take no scheme. */
const DATABASE_PASSWORD =
  /(?<=^(?:postgres|mysql|mariadb|mssql|mongodb|redis|amqp)[a-z\d+]{0,12}:\/\/[\w.-]{0,64}:)(?!\d*\/)[\w+=/-]{4,256}(?=@)|(?<=^[\w.-]{1,64}:)\S{4,256}(?=@(?:tcp|unix)\()/;
const USER_FLAG = /(?<!\S)(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,256}:([^\s"']+)/g;

/** The position of a value whose name suggests a secret. A leading `Bearer ` is left out. */
export function valueNamed(text: string, name: string, span: Span, kind = secretKind(name)): Position | undefined {
  if (!kind) return undefined;
  SCHEME.lastIndex = span.start;
  if (kind === 'password' || !SCHEME.test(text)) return { ...span, name, kind };
  return { start: Math.min(SCHEME.lastIndex, span.end), end: span.end, name, kind: 'token' };
}

export function positionsWithin(text: string): Position[] {
  return [...inUserParts(text), ...afterLabels(text)];
}

/** The password of `user:password`, as it follows `-u`. Docker's `-u 1000:1000` and `-u node:node` hold none. */
export function userPassword(text: string, span: Span): Position | undefined {
  const [user = '', password] = text.slice(span.start, span.end).split(':', 2);
  if (password === undefined || password === user) return undefined;
  if (/^(?:\d{1,5}$|\/\/|(?:no)?group$|staff$|users$|docker$)/.test(password)) return undefined;
  if (password === '') return { start: span.start, end: span.start + user.length, name: 'token', kind: 'maybe' };
  return { start: span.start + user.length + 1, end: span.end, name: 'password', kind: 'password' };
}

function* inUserParts(text: string): Generator<Position> {
  for (const { index, 0: whole, 1: user = '', 2: password } of text.includes('@') ? text.matchAll(USER_PART) : []) {
    const end = index + whole.length - 1;
    if (password !== undefined && password !== 'x-oauth-basic') {
      if (password !== user) yield { start: end - password.length, end, name: 'password', kind: 'password' };
    } else if (user.length >= 16) yield { start: index, end: index + user.length, name: 'token', kind: 'maybe' };
  }
  const inDatabase = text.includes('@') ? DATABASE_PASSWORD.exec(text.slice(0, 400)) : null;
  if (inDatabase && !inDatabase[0].startsWith('//')) {
    const { index: start, 0: password } = inDatabase;
    const isUser = text.slice(0, start).replace(/^.*\//, '') === `${password}:`;
    if (!isUser) yield { start, end: start + password.length, name: 'password', kind: 'password' };
  }
  for (const { index, 0: whole } of text.includes('-u') ? text.matchAll(USER_FLAG) : []) {
    const start = index + (/^(?:--[a-z-]+[ =]|-u ?)["']?/.exec(whole)?.[0].length ?? 0);
    const position = userPassword(text, { start, end: index + whole.length });
    if (position) yield position;
  }
}

/** `NAME=value`, `Name: value`, `"name": "value"`, `--name value` and `Bearer value`. */
function afterLabels(text: string): Position[] {
  const positions: Position[] = [];
  LABEL.lastIndex = 0;
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const [, name = '', separator] = match;
    const before = text[match.index - 1] ?? '';
    const inQuery = separator === '=' && (before === '?' || before === '&');
    const isFlag = name.startsWith('-');
    if (separator === undefined && !isFlag && !/^(?:Bearer|Basic|[Tt]oken|[Pp]assword)$/.test(name)) continue;
    // An image's tag, a host's port or part of an ARN.
    if (separator === ':' && /[/:@]/.test(before)) continue;
    const kind =
      secretKind(name) ?? (name === 'Basic' || (inQuery && /^(?:code|signature)$/i.test(name)) ? 'maybe' : undefined);
    if (!kind) continue;
    const { quoted, ...span } = valueFrom(text, LABEL.lastIndex, inQuery);
    if (separator === undefined && text[span.start] === '-') continue;
    const position = valueNamed(text, name, span, kind);
    if (!position) continue;
    // "the token: ask a colleague" is a sentence.
    const word = /^[A-Za-z][a-z-]*[.)]?$/.test(text.slice(position.start, position.end));
    const prose = !quoted && !separator?.includes('=') && position.start === span.start;
    if (prose && word) continue;
    // In "token NAME=x", what follows is a label itself.
    if (separator === undefined && !isFlag && /[:=][^=]/.test(text.slice(span.start, span.end))) continue;
    // In "spare key: API_KEY=x", too, the second label is the one that names the secret.
    if (prose && secretKind(/^(\w{1,80})=[^=]/.exec(text.slice(span.start, span.end))?.[1] ?? '')) continue;
    const inEnvironment = separator === '=' && /^[A-Z_][A-Z\d_]*$/.test(name);
    const loose = prose && separator === undefined && !isFlag;
    positions.push({ ...position, inEnvironment, ...(loose && { kind: 'maybe' }) });
    LABEL.lastIndex = Math.max(span.end, LABEL.lastIndex);
  }
  return positions;
}

function valueFrom(text: string, offset: number, inQuery: boolean): Span & { quoted: boolean } {
  QUOTED.lastIndex = offset;
  const quote = QUOTED.exec(text)?.[0];
  const start = offset + (quote?.length ?? 0);
  if (quote) {
    let end = start;
    while (end < text.length && text[end] !== '\n' && !text.startsWith(quote, end)) end += text[end] === '\\' ? 2 : 1;
    if (text.startsWith(quote, end)) return { start, end, quoted: true };
  }
  SCHEME.lastIndex = start;
  const bare = inQuery ? IN_QUERY : BARE;
  bare.lastIndex = SCHEME.test(text) ? SCHEME.lastIndex : start;
  bare.test(text);
  return { start, end: bare.lastIndex, quoted: false };
}
