// Finds credentials that are written out, by their shape, by their name and by where they stand.
import type { Span } from '../diagnostics/diagnostic.js';
import { type Launch, type Slot, valuesOf } from '../template/launch.js';
import { VARIABLE_NAME } from '../template/parts.js';
import { isDummy } from './dummy.js';
import { secretKind, toVariableName } from './names.js';
import { isPlausibleSecret, looksRandom } from './plausible.js';
import { type Position, positionsWithin, userPassword, valueNamed } from './positions.js';
import { BLANK, type Blanked, blankReferences } from './references.js';
import { findShapes, SHORTEST_SHAPE } from './shapes.js';
import { credentialsIn, fillsBrackets } from './wrapped.js';

/** The span is that of just the secret part of the string. */
export interface TextFinding extends Span {
  /** A name for a variable to hold it. */
  readonly variable: string;
  /** The name only says what sort of secret it is, as `PASSWORD` does, and is better with the server's before it. */
  readonly generic: boolean;
  /** Who issued it, where its shape tells. */
  readonly provider?: string;
  /**
   * Set if the secret is in the default of a reference: that whole reference, and the default's text.
   * With `isName`, it stands in place of the reference's name.
   */
  readonly inDefault?: { readonly reference: Span; readonly text: Span; readonly isName?: true };
}

export interface SecretFinding extends TextFinding {
  readonly slot: Slot;
}

/** Where the string's surroundings say that a secret would be. It is given the string with references blanked. */
type Context = (text: string) => Position | undefined;

const NO_DEFAULTS: Blanked['defaults'] = new Map();

const whole = (text: string): Span => ({ start: 0, end: text.length });

export function findSecrets(launch: Launch<string>): SecretFinding[] {
  const args = launch.kind === 'local' ? launch.args : [];
  return valuesOf(launch).flatMap(({ slot, value }) => {
    const { field, key } = slot;
    const found =
      typeof key === 'number'
        ? findSecretsInArgument(value, args[key - 1])
        : scan(value, (text) => (key === undefined ? undefined : underKey(text, key, field === 'env')));
    return found.map((finding) => ({ ...finding, slot }));
  });
}

/** In one free string, such as a comment or a command line. `key` is the name that it is the value of. */
export function findSecretsInText(text: string, key?: string): TextFinding[] {
  return scan(text, (blanked) => (key === undefined ? undefined : underKey(blanked, key, key === key.toUpperCase())));
}

/** In one item of a list of arguments, given the item before it. */
export function findSecretsInArgument(argument: string, previous = ''): TextFinding[] {
  // The launcher's `--from NAME=SOURCE` says where a value is kept, so NAME labels no secret.
  const source = previous === '--from' && /^\w+=(?:(?:env|prompt|store)$|file:|command:)/.exec(argument)?.[0];
  if (source) return findSecretsInText(' '.repeat(source.length) + argument.slice(source.length));
  return scan(argument, (text) => {
    if (/^(?:-u|--(?:proxy-)?user)$/.test(previous)) return userPassword(text, whole(text));
    // A bridge may take a header as two arguments: `--headers X-Api-Key VALUE`.
    if (/^(?:--?|x-)[\w-]+$/i.test(previous) && !text.startsWith('-') && secretKind(previous))
      return valueNamed(text, previous, whole(text));
    const [label, name = '', separator] = /^(?:--(?:env|header)=)?([\w.-]{1,80})(=|: ?)/.exec(text) ?? [];
    if (label === undefined) return undefined;
    // Elsewhere, spaces and separators mean a command line or a connection string, which is read piece by piece.
    const isOneValue =
      /^(?:-e|--env|-H|--headers?)$/.test(previous) || (separator === '=' && !/\s|[;&]\w+=|=["']/.test(text));
    const position = isOneValue ? valueNamed(text, name, { start: label.length, end: text.length }) : undefined;
    return position && { ...position, inEnvironment: separator === '=' && /^[A-Z_][A-Z\d_]*$/.test(name) };
  });
}

/** Whether text that should name a variable does, rather than being the value. */
export function namesVariable(text: string): boolean {
  const isGenerated = /^(?=.*[a-z])[^_]*$/.test(text) && isPlausibleSecret(text, 'maybe');
  return VARIABLE_NAME.test(text) && !isGenerated && findSecretsInText(text).length === 0;
}

function underKey(text: string, key: string, inEnvironment: boolean): Position | undefined {
  const position = valueNamed(text, key, whole(text));
  return position && { ...position, inEnvironment };
}

/** In order, and never overlapping. */
function scan(original: string, context: Context): TextFinding[] {
  if (original.length < 4) return [];
  // Most strings are one plain word, which can hold no reference and no label.
  const isWord = /^[\w@./-]*$/.test(original);
  const blanked = isWord ? { text: original, defaults: NO_DEFAULTS, others: [] } : blankReferences(original);
  const { text, defaults } = blanked;
  const outer = context(text);
  if (isWord && !outer && text.length < SHORTEST_SHAPE) return [];
  const positions = [...(outer ? [outer] : []), ...(isWord ? [] : positionsWithin(text))];
  const found = positions.flatMap((position) => secretsAt(position, blanked, original));
  for (const { variable, reference, ...span } of defaults.values()) {
    const inner = findSecretsInText(original.slice(span.start, span.end), variable);
    const inDefault = { reference, text: span };
    for (const each of inner) {
      const [start, end] = [span.start + each.start, span.start + each.end];
      found.push({ ...each, start, end, variable, generic: false, inDefault });
    }
  }
  for (const reference of blanked.others) for (const each of wrappedIn(reference, original)) found.push(each);
  for (const shape of findShapes(text)) {
    if (!isDummy(text.slice(shape.start, shape.end))) found.push({ ...shape, generic: !shape.provider });
  }
  return found.length > 1 ? merge(found) : found;
}

function wrappedIn(reference: Span, original: string): TextFinding[] {
  const written = original.slice(reference.start, reference.end);
  return credentialsIn(written).map((shape) => {
    const text = { start: reference.start + shape.start, end: reference.start + shape.end };
    const around = fillsBrackets(written, shape) && { inDefault: { reference, text, isName: true as const } };
    return { ...shape, ...text, generic: !shape.provider, ...around };
  });
}

function secretsAt(position: Position, { text, defaults }: Blanked, original: string): TextFinding[] {
  const { kind, name, inEnvironment } = position;
  const written = text.slice(position.start, position.end);
  const value = written.trim();
  const start = position.start + written.indexOf(value);
  const end = start + value.length;
  const exact = inEnvironment === true && VARIABLE_NAME.test(name);
  const named = { variable: exact ? name : describe(name), generic: !exact };
  if (!value.includes(BLANK)) return isPlausibleSecret(value, kind) ? [{ start, end, ...named }] : [];

  const fallback = defaults.get(start);
  if (fallback?.reference.end === end) {
    const { variable, reference, ...span } = fallback;
    const literal = blankReferences(original.slice(span.start, span.end)).text;
    const isSecret = !literal.includes(BLANK) && isPlausibleSecret(literal, kind);
    return isSecret ? [{ ...span, variable, generic: false, inDefault: { reference, text: span } }] : [];
  }
  // Beside a reference, text is usually a label, a user or a path.
  if (value.includes('/')) return [];
  return [...value.matchAll(/[^\uE000\s:=;,]+/g)]
    .filter(({ 0: piece, index }) => !/[:=]/.test(value[index + piece.length] ?? '') && looksRandom(piece))
    .filter(({ 0: piece }) => isPlausibleSecret(piece, kind))
    .map(({ 0: piece, index }) => ({
      start: start + index,
      end: start + index + piece.length,
      ...named,
      generic: true,
    }));
}

function describe(name: string): string {
  const variable = toVariableName(name).replace(/^X_/, '');
  return /^(?:(?:PROXY_)?AUTHORIZATION|AUTH|BEARER|BASIC|)$/.test(variable) ? 'TOKEN' : variable;
}

/** Findings that overlap are one secret. It keeps the most telling name. */
function merge(found: TextFinding[]): TextFinding[] {
  const merged: TextFinding[] = [];
  for (const next of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || last.end <= next.start) merged.push(next);
    else {
      const { variable, generic } = last.generic && !next.generic ? next : last;
      merged[merged.length - 1] = { ...next, ...last, end: Math.max(last.end, next.end), variable, generic };
    }
  }
  return merged;
}
