// What the name of a variable, header, flag or key says about its value.

/**
 * `password`: a person chose it, so any text may be one. `token`: a service issued it.
 * `maybe`: the name has harmless uses too (`--key`, `AUTH`), so the value must look the part.
 */
export type SecretKind = 'password' | 'token' | 'maybe';

const PASSWORD = /(?:password|passwd|passphrase)$|^(?:pass|pwd|pw|passcode)$/;
const TOKEN =
  /(?:token|secret|(?:api|app|access|secret|private|auth)key)$|^(?:pat|jwt|bearer|credentials?|creds|authorization)$/;
const MAYBE_LAST = /^(?:auth|cookies?|sig|tokens|secrets|keys|sessionid)$/;
const ISSUED_KEY =
  /^(?:api|access|secret|private|auth|app|license|master|admin|encryption|signing|subscription|role|account|functions)$/;
const PUBLIC_KEY =
  /^(?:public|pub|publishable|site|project|space|issue|team|board|org|sort|partition|primary|foreign|hash|range|cache|object|s3|row|group|routing|idempotency|host|hot|flag|env|config|kms)$/;
/** Before the secret word, these make it a switch or a count: `USE_TOKEN`, `MAX_TOKEN`. */
const SWITCH =
  /^(?:no|use|is|has|max|min|num|enable|disable|skip|require|allow|show|hide|mask|redact|ask|prompt|with|without|include)$/;
const NOT_ISSUED = /^(?:page|next|continuation|eos|bos|pad|stop|design|first|second|single|multi)$/;
/** After the secret word, these make the value a fact about a secret: `TOKEN_URL`, `KEY_FILE`. */
const ABOUT =
  /^(?:file|filename|path|dir|directory|folder|location|url|uri|endpoint|host|hostname|server|port|domain|address|id|ids|name|names|arn|ref|env|var|vars|variable|type|kind|mode|method|scheme|format|prefix|header|field|param|provider|source|store|storage|backend|manager|vault|helper|command|cmd|script|stdin|limit|budget|count|size|length|max|min|usage|threshold|ttl|timeout|expiry|expires|expiration|lifetime|interval|seconds|ms|days|enabled|disabled|required|policy|strategy|algorithm|alg|issuer|audience|scope|scopes|region|project|version|user|username|email|encoding|model|symbol|cache|hint|label|description|alias|fingerprint|level|bucket|table|namespace|process|profile|subject|claim|role|mount|sock|socket)$/;

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => word !== '');
}

export function secretKind(name: string): SecretKind | undefined {
  if (name.length > 200 || !/key|token|secret|pa[st]|pw|auth|cred|jwt|bearer|cookie|sig|sessionid/i.test(name)) return;
  if (name === 'PWD') return undefined;
  const words = wordsOf(name).map((word) => word.replace(/(?<=[a-z]{3})\d{1,3}$/, ''));
  if (SWITCH.test(words[0] ?? '')) return undefined;
  for (let index = words.length - 1; index >= 0; index--) {
    const [word, before] = [words[index] ?? '', words[index - 1] ?? ''];
    const last = index === words.length - 1;
    if (ABOUT.test(word)) return undefined;
    if (PASSWORD.test(word)) return (last || word.length > 4) && !NOT_ISSUED.test(before) ? 'password' : undefined;
    if (TOKEN.test(word)) return NOT_ISSUED.test(before) ? undefined : 'token';
    if (word === 'key' && ISSUED_KEY.test(before)) return 'token';
    if (word === 'key' && PUBLIC_KEY.test(before)) return undefined;
    if (last && (word === 'key' || MAYBE_LAST.test(word))) return words.includes('max') ? undefined : 'maybe';
  }
  return undefined;
}

/** Whether a variable of this name should be taken to hold a secret. */
export function isSecretName(name: string): boolean {
  if (/(?:^|_)(?:DSN|CONNECTION_STRING|WEBHOOK_URL|DATABASE_UR[LI])$/i.test(name)) return true;
  return secretKind(name) !== undefined && !/tokens$/i.test(name);
}

/** Any name, spelled as a variable's: `--api-key` and `apiKey` give `API_KEY`. */
export function toVariableName(name: string): string {
  return wordsOf(name).join('_').toUpperCase().replace(/^\d/, '_$&');
}
