// What a file holds besides its data, and whether a host can read that.
import type { Document } from '../documents/document.js';
import type { Target } from '../matrix/target.js';

export const NOTATIONS = ['comments', 'trailingCommas', 'bom'] as const;
export type NotationName = (typeof NOTATIONS)[number];

export const NOTATION_WORDS = { comments: 'comments', trailingCommas: 'trailing commas', bom: 'a byte order mark' };

export function notationsOf(document: Document): NotationName[] {
  const { bom, comments, trailingCommas } = document.notation();
  const used = { bom, comments: comments.length > 0, trailingCommas: trailingCommas.length > 0 };
  return NOTATIONS.filter((name) => used[name]);
}

/** Comments and trailing commas are part of TOML and YAML, and only an extension of JSON. */
export function readsNotation({ harness, facts }: Target, notation: NotationName): boolean | 'unknown' {
  return notation !== 'bom' && harness.format !== 'json' ? true : facts[notation];
}
