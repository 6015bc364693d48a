// The launcher's spelling of a template: {{NAME}}, {{NAME:-default}}, {{userHome}}, and {{U+24}} for a character.
// It is a stored format, and no host expands any of it.
import { isPathToken, joinParts, type Part, pathPart, type Template, textPart, variablePart } from './parts.js';

/** Characters that would begin a placeholder for the launcher or for some host. */
const SPECIAL = /\$|^~|\{(?=[{$%]|$|env:|file:)|%(?=[A-Za-z_]\w{0,255}%)/g;
const SPECIAL_IN_DEFAULT = /[${}%]/g;
const CHARACTER = /\{\{U\+([0-9A-F]{2,4})\}\}/y;
const REFERENCE = /\{\{ ?([A-Za-z_]\w*)(\}\}|:-)/y;

export function printLauncherText(template: Template): string {
  return template.map(printPart).join('');
}

function printPart(part: Part): string {
  if (part.kind === 'text') return part.text.replace(SPECIAL, spellCharacter);
  if (part.kind === 'path') return `{{${part.token}}}`;
  if (part.fallback === undefined) return `{{${part.name}}}`;
  // Without the space, these two names would spell the start of a host's {env:…} or {file:…}.
  const space = part.name === 'env' || part.name === 'file' ? ' ' : '';
  return `{{${space}${part.name}:-${part.fallback.replace(SPECIAL_IN_DEFAULT, spellCharacter)}}}`;
}

function spellCharacter(character: string): string {
  return `{{U+${character.charCodeAt(0).toString(16).toUpperCase()}}}`;
}

/** Undefined if a `{{` begins no placeholder. */
export function parseLauncherText(text: string): Template | undefined {
  const parts: Part[] = [];
  let offset = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (match) offset = pattern.lastIndex;
    return match;
  };
  /** Reads text and spelled characters up to the first of `stops` that is neither. */
  const readText = (stops: RegExp): string => {
    let read = '';
    for (;;) {
      const start = offset;
      offset = take(stops)?.index ?? text.length;
      read += text.slice(start, offset);
      const code = take(CHARACTER)?.[1];
      if (code === undefined) return read;
      read += String.fromCharCode(Number.parseInt(code, 16));
    }
  };

  for (;;) {
    parts.push(textPart(readText(/\{\{/g)));
    if (offset === text.length) return joinParts(parts);
    const [, name, ending] = take(REFERENCE) ?? [];
    if (name === undefined) return undefined;
    if (ending === '}}') {
      parts.push(isPathToken(name) ? pathPart(name) : variablePart(name));
      continue;
    }
    const fallback = readText(/\{\{|\}\}/g);
    if (!take(/\}\}/y)) return undefined;
    parts.push(variablePart(name, fallback));
  }
}
