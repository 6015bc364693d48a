import type { Format } from './document.js';
import { lineEnd, lineStart } from './lines.js';
import { Refusal } from './refusal.js';

/** The cause of a syntax error when it lies in how the file was merged, pasted or saved. */
export function commonCause(format: Format, text: string, { code, offset = 0 }: Refusal): Refusal | undefined {
  if (code !== 'syntax/invalid') return undefined;
  const at = (index: number, message: string) => (index < 0 ? undefined : new Refusal(code, message, index));
  const anywhere =
    at(
      text.search(/^\uFEFF?(?:<{7}|>{7})(?: |$)/m),
      'This file has merge-conflict markers. Resolve the conflict first.',
    ) ?? at(text.search(/^\uFEFF?```/), 'This file starts with a Markdown code fence. Remove both ``` lines.');
  // The checks below are not for JSON, which allows any line end and whose reader names an odd space itself.
  if (anywhere || format === 'json') return anywhere;
  const start = lineStart(text, offset);
  const space = text.slice(start, lineEnd(text, offset)).search(/[\u00A0\u200B\u202F\u3000]/);
  return (
    at(
      text.search(/\r(?!\n)/),
      'This line ends in a carriage return alone. Save the file with LF or CRLF line ends.',
    ) ?? at(space < 0 ? space : start + space, 'This is a no-break or invisible space. Use an ordinary one.')
  );
}
