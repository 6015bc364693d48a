import { printable } from '../../core/diagnostics/printable.js';
import { redact } from '../../core/secrets/redact.js';

const LONGEST = 500;

/** Text from a file, for the middle of a line of Markdown: no credential, markup, link or line break survives. */
export function asText(text: string): string {
  const line = redact(text, []).replace(/\s+/g, ' ').trim();
  const shown = line.length > LONGEST ? `${line.slice(0, LONGEST)}…` : line;
  return printable(shown).replace(/[\\`*_[\]()<>!|~&$@:#]|(?<=www)\./gi, '\\$&');
}

/** A name from a file, as code. */
export function asCode(text: string): string {
  return `\`${printable(redact(text, []).slice(0, LONGEST)).replaceAll('`', "'")}\``;
}
