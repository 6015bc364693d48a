import type { Place, Span } from './diagnostic.js';

/** Turns spans of one text into lines and columns. The lines are indexed on first use. */
export function positionsIn(text: string): (span: Span) => Place {
  let starts: number[] | undefined;
  const at = (offset: number): [line: number, column: number] => {
    starts ??= lineStarts(text);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, Math.max(offset - (starts[low] ?? 0), 0) + 1];
  };
  return ({ start, end }) => {
    const [[line, column], [endLine, endColumn]] = [at(start), at(end)];
    return { line, column, endLine, endColumn };
  };
}

function lineStarts(text: string): number[] {
  // Editors give a byte order mark no column.
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  for (const match of text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length);
  return starts;
}
