import { LIMITS } from '../diagnostics/limits.js';
import { tooDense } from './density.js';
import { tooDeep } from './refusal.js';

const [QUOTE, SLASH, BACKSLASH, LOWER_CASE, OPENER, CLOSER] = [0x22, 0x2f, 0x5c, 0x20, 0x7b, 0x7d];
const COMMA = 0x2c;
const WORTH_REMEMBERING = 512;

/**
 * Refuses deep or dense text before a parser meets it, and returns a way to step over the container that opens at an
 * offset. Only signs are counted, which is several times quicker than the scanner on a large file.
 */
export function matchBrackets(text: string): (open: number) => number {
  const ends = new Map<number, number>();
  for (let at = 0; at < text.length; ) at = endOfContainer(text, at, ends);
  return (open) => ends.get(open) ?? endOfContainer(text, open, ends);
}

function endOfContainer(text: string, from: number, ends: Map<number, number>): number {
  const opened: number[] = [];
  const membersOutside: number[] = [];
  let [values, members] = [0, 0];
  const count = (at: number): void => {
    if (++values > LIMITS.jsonValues) throw tooDense(LIMITS.jsonValues, 'values', at);
    if (++members > LIMITS.jsonMembers) throw tooDense(LIMITS.jsonMembers, 'members in one object or list', at);
  };
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 0x20) continue;
    if (code === QUOTE) at = closingQuote(text, at);
    // Square brackets differ from braces by the bit that tells a letter's case.
    else if ((code | LOWER_CASE) === OPENER) {
      if (opened.push(at) > LIMITS.nesting) throw tooDeep(at);
      membersOutside.push(members);
      members = 0;
      count(at);
    } else if ((code | LOWER_CASE) === CLOSER) {
      const open = opened.pop() ?? at;
      members = membersOutside.pop() ?? 0;
      if (at - open > WORTH_REMEMBERING) ends.set(open, at + 1);
      if (opened.length === 0) return at + 1;
    } else if (code === COMMA) count(at);
    else if (code === SLASH) {
      count(at);
      at = lastOfComment(text, at);
    }
  }
  return text.length;
}

function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

function lastOfComment(text: string, start: number): number {
  if (text[start + 1] === '*') return text.indexOf('*/', start + 2) + 1 || text.length;
  let at = start;
  if (text[start + 1] === '/') while (at < text.length && text[at] !== '\n' && text[at] !== '\r') at++;
  return at;
}
