import { wordsOf } from './names.js';

/** Words that ask the reader to fill something in. One of them makes plain words a stand-in. */
const MARKER =
  /^(?:your\w*|here|changeme|changeit|change|replace|replaceme|replaced|insert|paste|enter|fill|placeholder|example|sample|dummy|todo|tbd|fixme|redacted|removed|masked|hidden|x{3,})$/;
/** Text that has only these words, such as `my-api-key`, describes a secret and is none. */
const FILLER =
  /^(?:my|the|a|an|some|test|fake|mock|demo|dev|local|default|not|no|set|needed|used|real|api|access|auth|bearer|client|personal|private|db|key|apikey|token|secret|pass|passwd|password|pwd|pw|my(?:password|secret|token|key|apikey)|value|string|user|username|admin|root|guest|postgres|mysql|foo|bar|baz|abc|xyz|123|sk|pk|ghp|pat|none|null|nil|undefined|empty|unset|unused|optional|required|n)$/;

/** Whether the text only stands in for a secret, as `YOUR_API_KEY`, `<token>` and `sk-xxxx` do. */
export function isDummy(text: string): boolean {
  if (text.length > 300) return false;
  if (/^(?:<[^<>]*>|\[[\w -]*\]|\{[\w -]*\}|__[A-Z_]+__)$|\.\.\.|…|\*{3}|•{3}|EXAMPLE(?:KEY)?$/.test(text)) return true;
  if (/(?:^|[^A-Za-z\d])[A-Za-z]{0,4}(?:x{6,}|X{6,}|0{12,})$/.test(text)) return true;
  if (text.split(/[^A-Za-z\d]+/).some(looksGenerated)) return false;
  const words = wordsOf(text);
  if (words.length === 0) return !/[^\s\p{P}]/u.test(text);
  return words.some((word) => MARKER.test(word)) || words.every((word) => FILLER.test(word));
}

function looksGenerated(piece: string): boolean {
  return piece.length >= 6 && /\d[A-Za-z]+\d|\d{5}/.test(piece);
}
