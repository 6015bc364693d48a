// Small pieces of English for the descriptions of hosts. Code stands in backticks, as in Markdown.

export function code(text: string): string {
  return `\`${text}\``;
}

/** `a`, `a and b`, `a, b and c`. */
export function series(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function codes(items: readonly string[], conjunction?: string): string {
  return series(items.map(code), conjunction);
}

/** Drops the sentences whose condition failed. */
export function sentences(...candidates: readonly (string | false | undefined)[]): string[] {
  return candidates.filter((each): each is string => Boolean(each));
}
