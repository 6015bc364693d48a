// Whether the value under a name such as API_KEY is a secret, or only a setting, a path or a stand-in.
import { isDummy } from './dummy.js';
import type { SecretKind } from './names.js';

const SETTING =
  /^(?:true|false|yes|no|on|off|auto|enabled?|disabled?|always|never|include|omit|same-origin|oauth[\d.]{0,3}|basic|bearer|stdin|prompt|env|keychain|keyring|lm-studio|[a-z]{1,40}credential|id_(?:rsa|ecdsa|ed25519)\w{0,40}|v?\d{1,4}(?:\.\d{1,4}){1,3}(?:-[a-z]{1,12})?|\d{1,6}(?:ms|[smhdk]))$/i;
/** A URL, a password manager's reference, a digest, or structured text: the other rules look inside these. */
const POINTER =
  /^(?:[a-z][a-z\d+.-]{0,30}:\/\/|(?:arn|sha256|sha512|env|file|keychain|vault):|projects\/|[{[]\s*["'{[\\]|[{[]\s*$|`)/i;
const VARIABLE = /^[A-Z]+\d{0,2}(?:_[A-Z]+\d{0,2}|_\d{1,2}){1,12}$/;
const PATH_START = /^(?:~|\.{1,2}|[A-Za-z]:)?[\\/]/;
const FILE_END = /\.(?:json|pem|key|crt|p8|p12|pfx|txt|env|ya?ml|toml|[cm]?js|ts|py|sh|pickle)$/i;

/** Has the mix of characters that generated text has and words lack. */
export function looksRandom(text: string): boolean {
  if (text.length < 8 || /\s/.test(text)) return false;
  return /\d[A-Za-z]|[A-Za-z]\d{3}/.test(text) || /(?:[a-z][A-Z]{1,4}[a-z]?){3}/.test(text);
}

export function isPlausibleSecret(value: string, kind: SecretKind): boolean {
  if (value.length < 4 || SETTING.test(value) || POINTER.test(value) || isPath(value)) return false;
  if (VARIABLE.test(value) || isDummy(value)) return false;
  if (kind === 'password') return true;
  // A Cookie header is a list.
  if (kind === 'maybe') return value.split('; ').some((piece) => piece.length >= 12 && looksRandom(piece));
  if (/^\d+$/.test(value)) return value.length >= 10;
  if (/\s/.test(value)) return value.split(/\s+/).some(looksRandom);
  return value.length >= (/^[A-Za-z][a-z]*$/.test(value) ? 10 : 6);
}

function isPath(value: string): boolean {
  // One base64 key in 64 starts with a slash.
  const base64 = /^[A-Za-z\d+/]{32,}={0,2}$/.test(value) && /[A-Z]\d|\d[A-Z]|\+/.test(value);
  return FILE_END.test(value) || (PATH_START.test(value) && !base64);
}
