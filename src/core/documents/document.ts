// A parsed file: its data, and where each part of it stands.
import type { Place, Span } from '../diagnostics/diagnostic.js';
import type { Json, KeyPath } from './json-value.js';

/** `json` takes comments and trailing commas; whether a host does is a fact in the matrix. */
export type Format = 'json' | 'toml' | 'yaml';

/** How a file is written, apart from its data. */
export interface Notation {
  readonly bom: boolean;
  readonly comments: readonly Span[];
  readonly trailingCommas: readonly Span[];
  /** Keys that repeat an earlier key of the same object. The last one counts. */
  readonly duplicates: readonly { readonly path: KeyPath; readonly first: Span; readonly again: Span }[];
}

/** A parsed file. Spans count from the start of `text`, byte order mark included. Positions are found on first use. */
export interface Document {
  readonly file: string;
  readonly format: Format;
  readonly text: string;
  /** Undefined when the file holds only white space and comments. */
  readonly value: Json | undefined;
  /** The source of the value at `path`, with its quotes, and of its key. */
  locate(path: KeyPath): { readonly value: Span; readonly key?: Span } | undefined;
  /** The place of the value (or key) at `path`, or of its nearest ancestor that exists. */
  place(path: KeyPath, part?: 'key' | 'value'): Place;
  placeOf(span: Span): Place;
  notation(): Notation;
  outline(): Outline | undefined;
  readonly scalarsAsText?: boolean;
  /** Set when there is no such file yet. */
  readonly absent?: true;
}

/**
 * Sets the value at `path`, or removes it when `value` is undefined. Indexes are those of the document before any edit,
 * and one at or past a list's end appends.
 */
export interface Edit {
  readonly path: KeyPath;
  readonly value: Json | undefined;
}

/**
 * How a container looked before its first member was added, so that removing the last gives back the same bytes.
 * `text` is null if it did not exist (at the empty path: if the file did not). It never holds a comment or a value.
 */
export interface EmptyForm {
  readonly path: readonly string[];
  readonly text: string | null;
}

export interface Spliced {
  /** Undefined when a file that an earlier splice created is empty again. */
  readonly text: string | undefined;
  /** The empty forms to hand to the next splice of this file. */
  readonly emptyForms: readonly EmptyForm[];
}

/** What the reader of one format finds. */
export type Reading = Pick<Document, 'value' | 'outline' | 'notation'>;

export type Step = KeyPath[number];

/** Where a value and its members are in the source. */
export interface Outline {
  readonly value: Span;
  readonly key?: Span;
  /** The members by key or index, including merged ones. Of a repeated key, the last. */
  readonly children?: ReadonlyMap<Step, Outline> | undefined;
  /** JSON and YAML: the members written here, in order, repeated keys included. */
  readonly members?: readonly Member[] | undefined;
  /** YAML: `block` for a container that is laid out by indentation, `alias` for `*name`. */
  readonly form?: 'block' | 'alias';
}

/** Runs from a member's key (or dash) to the end of its value. */
export interface Member extends Span {
  readonly step: Step;
  readonly outline: Outline;
}

export function outlineAt(root: Outline | undefined, path: KeyPath): Outline | undefined {
  return path.reduce((outline, step) => outline?.children?.get(step), root);
}
