import { LineCounter } from 'yaml';
import type { Place, Span } from '../diagnostics/diagnostic.js';
import { once } from '../utilities.js';
import { bomLength } from './lines.js';

/** Turns spans of one text into lines and columns. The lines are indexed on first use. */
export function positionsIn(text: string): (span: Span) => Place {
  // Editors give a byte order mark no column.
  const first = bomLength(text);
  const lines = once(() => {
    const counter = new LineCounter();
    counter.addNewLine(first);
    for (const match of text.matchAll(/\r\n?|\n/g)) counter.addNewLine(match.index + match[0].length);
    return counter;
  });
  return (span) => {
    const start = lines().linePos(Math.max(span.start, first));
    const end = lines().linePos(Math.max(span.end, first));
    return { line: start.line, column: start.col, endLine: end.line, endColumn: end.col };
  };
}
