import { Composer, type CST, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import type { Span } from '../diagnostics/diagnostic.js';
import { LIMITS } from '../diagnostics/limits.js';
import { limitSigns, tooDense } from './density.js';
import { bomLength, lineEnd, lineStart } from './lines.js';
import { invalid, SINGLE_BACKSLASH, tooDeep } from './refusal.js';

/** Parses step by step, so that deep nesting is refused before the recursive composer meets it. */
export function yamlTree(text: string): { root: ParsedNode | null; comments: Span[] } {
  // Far quicker than the count below, and it sees the lines of a block scalar.
  limitSigns(text, /[\n,]|[:-] /g, LIMITS.yamlTokens, 'YAML tokens');
  // Other readers end a line there. This library does not, and would take the lines after a comment for part of it.
  const loneReturn = text.search(/\r(?!\n)/);
  if (loneReturn >= 0) throw invalid('YAML', 'a carriage return stands alone', loneReturn);
  const parser = new Parser();
  parser.offset = bomLength(text);
  const tokens: CST.Token[] = [];
  const comments: Span[] = [];
  let previous = '';
  let count = 0;
  for (const lexeme of new Lexer().lex(text.slice(parser.offset))) {
    const start = parser.offset;
    count += weightOf(lexeme);
    if (count > LIMITS.yamlTokens) throw tooDense(LIMITS.yamlTokens, 'YAML tokens', start);
    // The lexer announces each plain or block scalar with a unit separator.
    if (lexeme[0] === '#' && previous !== '\x1f') comments.push({ start, end: start + lexeme.trimEnd().length });
    previous = lexeme;
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (tokens.at(-1)?.type === 'error') break;
    // The stack also holds the document and the current scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(start);
  }
  for (const token of parser.end()) tokens.push(token);
  const options = { uniqueKeys: false, merge: false, resolveKnownTags: false, keepSourceTokens: true };
  const [document, second] = firstErrorOnly(new Composer(options)).compose(tokens, true, text.length);
  const problem = document?.errors[0];
  if (problem) throw invalid('YAML', causeOf(problem, text), problem.pos[0]);
  if (second) throw invalid('YAML', 'a second document starts here. Remove the --- line', second.range[0]);
  return { root: document?.contents ?? null, comments };
}

/** Its memory, in tokens. The library builds a double-quoted string character by character. */
function weightOf(lexeme: string): number {
  if (lexeme === '{' || lexeme === '[' || lexeme === '?') return 4;
  return lexeme[0] === '"' ? Math.max(1, lexeme.length / 8) : 1;
}

/** The library would keep an object with a stack trace for each error and warning, and has no option against it. */
function firstErrorOnly(composer: Composer): Composer {
  const record: (...problem: unknown[]) => void = Reflect.get(composer, 'onError');
  let failed = false;
  const onError = (source: unknown, code: string, message: string, isWarning?: boolean): void => {
    if (failed || isWarning) return;
    failed = true;
    record(source, code, message);
  };
  return Object.assign(composer, { onError });
}

function causeOf({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(lineStart(text, offset), lineEnd(text, offset));
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return 'this line is indented with a tab. Use spaces';
  if (code === 'BAD_DQ_ESCAPE') return `${SINGLE_BACKSLASH}, or put it in single quotes`;
  if (text[offset] === '@') return 'a value that starts with @ needs quotes, as in "@scope/package"';
  if (text.startsWith('${', offset - 1))
    return 'inside [ ] or { }, a value with a placeholder needs quotes, as in ["${NAME}"]';
  if (code === 'BAD_SCALAR_START') return 'a value that starts with this sign needs quotes';
  if (code === 'MISSING_CHAR' && message.includes('quote')) return 'a closing quote is missing';
  if (/flow/i.test(message)) return 'a comma or a closing bracket is missing, or a value inside brackets needs quotes';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'a value that holds ": " needs quotes, or the next line is indented too far';
  if (code === 'BAD_INDENT') return 'this line does not line up with its neighbours. Fix its indentation';
  return 'check the indentation, the space after each colon and dash, and the quotes';
}
