// References in every dialect, blanked out so that no rule takes one for a secret.
import type { Span } from '../diagnostics/diagnostic.js';
import { credentialsIn } from './wrapped.js';

/** Stands for each character of a reference. */
export const BLANK = '\uE000';

/** The span is that of the default's text. */
export interface Default extends Span {
  readonly variable: string;
  readonly reference: Span;
}

export interface Blanked {
  /** As long as the text that it was made from. */
  readonly text: string;
  /** By where the reference starts. */
  readonly defaults: ReadonlyMap<number, Default>;
  /** The references that have no default. */
  readonly others: readonly Span[];
}

const REFERENCE = new RegExp(
  [
    // Each repeat of a group takes room on the stack.
    /\$?\{\{[^{}]*(?:\{\{U\+\w{1,6}\}\}[^{}]*){0,9999}\}\}/,
    /\$\{[^{}$]*(?:\$(?:(?!\{)|\{[^{}]{0,255}\})[^{}$]*){0,9999}\}/,
    /\{(?:env|file):[^{}]*\}/,
    /\$\([^()]*\)/,
    // Within a word, these three are more likely the characters of a password.
    /(?<![A-Za-z\d$])\$(?:env:)?(?:[A-Z_][A-Z\d_]*|[a-z_]+)(?![\w$!#%^*])/,
    /(?<![A-Za-z\d])%[A-Za-z_]\w{2,80}%/,
    /<[A-Za-z_][\w .-]{0,80}>(?![A-Za-z\d])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const WITH_DEFAULT = /^(?:\$\{(?:env:)?|\{\{ ?)([A-Za-z_]\w*)(?::[-=]|-)/;

export function blankReferences(original: string): Blanked {
  const defaults = new Map<number, Default>();
  const others: Span[] = [];
  const text = original.replace(REFERENCE, (written: string, start: number) => {
    const [opening, variable] = WITH_DEFAULT.exec(written) ?? [];
    const end = start + written.length;
    // `${sk-ant-…}` is a token in brackets, and no variable with a default.
    if (opening && variable && !credentialsIn(written).some((each) => each.start < opening.length)) {
      const closing = written.startsWith('{{') ? 2 : 1;
      defaults.set(start, { variable, start: start + opening.length, end: end - closing, reference: { start, end } });
    } else others.push({ start, end });
    return BLANK.repeat(written.length);
  });
  return { text, defaults, others };
}
