export const BOM = '\uFEFF';

export function bomLength(text: string): number {
  return text.startsWith(BOM) ? 1 : 0;
}

export function lineStart(text: string, offset: number): number {
  return (offset > 0 && text.lastIndexOf('\n', offset - 1) + 1) || Math.min(bomLength(text), offset);
}

/** Where the line's break starts, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === '\r' ? feed - 1 : feed;
}
