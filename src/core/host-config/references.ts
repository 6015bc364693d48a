// Finds text that was meant as a placeholder, in the spelling of any host or of none.
import type { Span } from '../diagnostics/diagnostic.js';
import { isOfTokenFamily, isSeparatorToken, readPrompt } from '../matrix/dialects.js';
import { credentialsIn } from '../secrets/wrapped.js';
import type { Expander } from '../wrappers/expanders.js';

export interface Reference extends Span {
  readonly source: string;
  /** A form that some host expands everywhere it works, as opposed to a slip such as `%NAME%`. */
  readonly wellFormed: boolean;
  /** Set if it stands for a variable or a path token. */
  readonly name?: string | undefined;
  readonly fallback?: string | undefined;
}

const CANDIDATE =
  /\$?\{\{[^{}]{1,200}\}\}|\$\{[^{}]{0,2000}\}|\{(?:env|file):[^{}]{1,2000}\}|\{[A-Za-z_]\w{0,99}\}|\$\{[A-Za-z_][\w:.-]{0,99}$|(?<![A-Za-z0-9$\\])\$(?:env:\w{1,99}|[A-Za-z_]\w{1,99})|%[A-Z_][A-Z0-9_]{2,99}%|^\$[A-Z]$|^%[A-Z][A-Z\d]?%$/g;
const VARIABLE = /^(?:\$\{(?:env:)?|\{env:)([A-Za-z_]\w*)(?::-(.*))?\}$/s;
const SLIP =
  /^(?:\$?\{\{? ?|\$|%)(?:(?:process\.env|env|secrets)\.|(?:env|ENV|Env|localEnv):)?([A-Za-z_]\w*)(?: ?\}{0,2}$|%$|:?[-=?])/;
const PERCENT_ENCODED = /^%[0-9A-F]{2}(?![A-Z_]{3})/;

/** `tokens` are the names of hosts' path tokens: the only lower-case names that count without `${`. */
export function findReferences(text: string, tokens: ReadonlyMap<string, unknown>): Reference[] {
  if (!/[${%]/.test(text)) return [];
  const references: Reference[] = [];
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    const [source, start, end] = [match[0], match.index, CANDIDATE.lastIndex];
    const [, variable, fallback] = VARIABLE.exec(source) ?? [];
    // That is a credential, and no message may repeat it as a name.
    if (credentialsIn(variable ?? source).length > 0) continue;
    if (variable !== undefined || isHostForm(source)) {
      references.push({ source, start, end, wellFormed: true, name: variable, fallback });
      continue;
    }
    const name = SLIP.exec(source)?.[1];
    const deliberate = /^\$(?:\{|env:)/.test(source);
    const named = name !== undefined && (tokens.has(name) || /^[A-Z_][A-Z0-9_]+$/.test(name));
    const isAll = source === text && /^[$%][A-Z]/.test(source) && source.length <= 4;
    const isSlip = deliberate || isAll || (named && !PERCENT_ENCODED.test(source) && standsApart(text, { start, end }));
    if (isSlip) references.push({ source, start, end, wellFormed: false, name, fallback: undefined });
  }
  return references;
}

/** A placeholder that some host fills in, and that names no variable. */
function isHostForm(source: string): boolean {
  return (
    /^\$?\{file:/.test(source) ||
    readPrompt(source) !== undefined ||
    isOfTokenFamily(source) ||
    isSeparatorToken(source)
  );
}

/** In the middle of a word, `$AB` or `%ABC%` is more likely a piece of a password. */
function standsApart(text: string, { start, end }: Span): boolean {
  return /^[\s=:/\\"',;@]?$/.test(text.charAt(start - 1)) && /^[\s:/\\"',;@&.]?$/.test(text.charAt(end));
}

const PLACEHOLDER = /\$?\{[^{}]{0,2000}\}\}?|\$[A-Za-z_]|%[A-Z_][A-Z0-9_]{2,99}%|^<[A-Z_][A-Z0-9_]*>$/;

/** The text before the first thing that may be a placeholder. */
export function literalStart(text: string): string {
  const start = text.search(PLACEHOLDER);
  return start === -1 ? text : text.slice(0, start).replace(/\{$/, '');
}

const OWN_SYNTAX: Record<Expander, RegExp> = {
  shell: /^(?:\$?\{\{|\{\w+\}|%|\$(?!env:)\w|\$\{(?!(?:env|file):[A-Za-z_./~]|\w+\.))/,
  powershell: /^(?:\$\w|\$\{(?:env:)?\w+\}|\{\w+\})/,
  cmd: /^%/,
  script: /^(?!\$?\{(?:env|file):)/,
  'mcp-remote': /^\$\{\w+\}$/,
};

export function isOwnSyntax(expander: Expander | undefined, { source }: Reference): boolean {
  // In a shell, `${input:-text}` is a variable with a default.
  const isPrompt = /^[A-Za-z_]/.test(readPrompt(source)?.id ?? '');
  return expander !== undefined && !isPrompt && OWN_SYNTAX[expander].test(source);
}

/** The reference for a message: its names, and nothing that could be a value. */
export function describe({ source, name, fallback }: Reference): string {
  if (fallback !== undefined) return `${source.slice(0, source.indexOf(':-'))}:-…}`;
  if (/^\$?\{file:/.test(source)) return source.replace(/:.*/s, ':…}');
  const onlyNames = name === undefined ? isHostForm(source) && !/:-|=/.test(source) : !/[-=?]/.test(source);
  return onlyNames && source.length <= 80 ? source : 'this placeholder';
}
