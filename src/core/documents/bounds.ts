// Refuses a text that would exhaust a parser. Size alone cannot do that: memory grows with the number of tokens, and
// 2 MB of dense YAML fills a 512 MB heap. docs/limits.md has the measurements.
import { LIMITS } from '../diagnostics/limits.js';
import { Refusal, tooDeep } from './refusal.js';

/** Each key, value, comment or line needs one of these signs. Those inside strings are counted too. */
const SIGNS = { yaml: /[\n,]|[:-] /g, toml: /[,=.[#]/g };

export function checkBounds(format: 'yaml' | 'toml', text: string, limit: number = LIMITS.tokens[format]): void {
  const name = format.toUpperCase();
  if (text.length > LIMITS.yamlOrTomlBytes) {
    const size = `${LIMITS.yamlOrTomlBytes / 2 ** 20} MiB`;
    throw new Refusal('limit/size', `This file is larger than the limit of ${size} for ${name}.`);
  }
  if (text.length <= limit) return;
  let count = 0;
  for (const { index } of text.matchAll(SIGNS[format]))
    if (++count > limit) throw tooMany(limit, `${name} tokens`, index);
}

/** Returns a function to call with each of a YAML text's lexemes, before the parser gets it. */
export function yamlTokenCounter(): (lexeme: string, offset: number) => void {
  let count = 0;
  return (lexeme, offset) => {
    count += weightOf(lexeme);
    if (count > LIMITS.tokens.yaml) throw tooMany(LIMITS.tokens.yaml, 'YAML tokens', offset);
  };
}

/** A collection takes more memory than a word, and the library builds a double-quoted string character by character. */
function weightOf(lexeme: string): number {
  if (lexeme === '{' || lexeme === '[' || lexeme === '?') return 4;
  return lexeme[0] === '"' ? Math.max(1, lexeme.length / 8) : 1;
}

/** A plain string, a string with escaped quotes, a comment, or a bracket or comma. */
const JSON_TOKEN = /"[^"]*(?<!\\)"|".*?(?:(?<!\\)(?:\\\\)*"|$)|\/\/[^\r\n]*|\/\*.*?(?:\*\/|$)|[[\]{},]/gs;
/** A shorter container is quick to scan again. */
const LONG_CONTAINER = 512;

/** Checks depth and density. Returns where each long container ends, by its start, so that a reader can skip it. */
export function checkJsonBounds(text: string): ReadonlyMap<number, number> {
  const { json, jsonContainer } = LIMITS.tokens;
  const ends = new Map<number, number>();
  const parents: (typeof container)[] = [];
  let container = { start: 0, count: 0 };
  let count = 0;
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    if (token[0] === '"') continue;
    if (token === '}' || token === ']') {
      if (parents.length > 0 && index - container.start > LONG_CONTAINER) ends.set(container.start, index + 1);
      container = parents.pop() ?? container;
      continue;
    }
    if (token === '{' || token === '[') {
      parents.push(container);
      if (parents.length > LIMITS.nesting) throw tooDeep(index);
      container = { start: index, count: 0 };
    }
    if (++count > json) throw tooMany(json, 'values', index);
    if (++container.count > jsonContainer) throw tooMany(jsonContainer, 'members in one object or list', index);
  }
  return ends;
}

function tooMany(limit: number, what: string, offset: number): Refusal {
  const message = `This file passes the limit of ${limit.toLocaleString('en')} ${what}. Make it smaller.`;
  return new Refusal('limit/tokens', message, offset);
}
