// The manifest's placeholder grammar: text to parts and back.
import type { Span } from '../diagnostics/diagnostic.js';
import { RESERVED_TOKENS, readPrompt } from '../matrix/dialects.js';
import {
  isPathToken,
  joinParts,
  type Part,
  type PathToken,
  pathPart,
  promptVariable,
  type Template,
  textPart,
  VARIABLE_NAME,
  variablePart,
} from '../template/parts.js';

export interface TemplateProblem extends Span {
  readonly message: string;
}

export interface ParsedTemplate {
  readonly template: Template;
  /** Each placeholder with its span in the text. */
  readonly placeholders: readonly (Span & { readonly part: Part })[];
  readonly problems: readonly TemplateProblem[];
}

const ESCAPE_HINT = 'For the text itself, write $${.';

/** The path token that a name stands for, in mcpform's spelling or another tool's. */
export function pathTokenMeant(name: string): PathToken | undefined {
  if (isPathToken(name)) return name;
  // The manifests of MCP bundles spell their own folder so.
  return name === '__dirname' ? 'projectRoot' : RESERVED_TOKENS.get(name);
}

export function parseManifestText(text: string): ParsedTemplate {
  const parts: Part[] = [];
  const placeholders: (Span & { part: Part })[] = [];
  const problems: TemplateProblem[] = [];
  let offset = 0;
  const found = (part: Part, start: number, end: number): void => {
    parts.push(part);
    placeholders.push({ part, start, end });
    offset = end;
  };

  if (/^<[A-Z_][A-Z0-9_]*>$/.test(text)) found(variablePart(text.slice(1, -1)), 0, text.length);
  else if (text.startsWith('~/')) found(pathPart('userHome'), 0, 1);

  for (let start = text.indexOf('${', offset); start !== -1; start = text.indexOf('${', offset)) {
    if (start > offset && text[start - 1] === '$') {
      parts.push(textPart(`${text.slice(offset, start)}{`));
      offset = start + 2;
      continue;
    }
    parts.push(textPart(text.slice(offset, start)));
    const end = text.indexOf('}', start) + 1;
    if (end === 0) {
      problems.push({ start, end: text.length, message: `This \${ is never closed: add the }. ${ESCAPE_HINT}` });
      offset = start;
      break;
    }
    const read = readPlaceholder(text.slice(start + 2, end - 1));
    if (typeof read !== 'string') found(read, start, end);
    else {
      problems.push({ start, end, message: read });
      offset = end;
    }
  }
  parts.push(textPart(text.slice(offset)));
  return { template: joinParts(parts), placeholders, problems };
}

/** The part that the text between `${` and `}` stands for, or what is wrong with it. */
function readPlaceholder(body: string): Part | string {
  if (isPathToken(body)) return pathPart(body);
  const split = body.indexOf(':-');
  const name = (split === -1 ? body : body.slice(0, split)).replace(/^env:/, '');
  const fallback = split === -1 ? undefined : body.slice(split + 2);
  if (!VARIABLE_NAME.test(name)) return rightSpelling(body);
  if (isPathToken(name)) return `\${${name}} is a folder, not a variable: write it with no prefix and no default.`;
  const token = pathTokenMeant(name);
  if (token) return `\${${name}} has a meaning in one host only. Write \${${token}}.`;
  if (fallback?.includes('${'))
    return `A default is plain text and cannot hold a placeholder. Write \${${name}:-text}.`;
  return variablePart(name, fallback);
}

/** Repeats only names: any other text between the braces may be a secret. */
function rightSpelling(body: string): string {
  const asked = readPrompt(`\${${body}}`)?.id ?? '';
  if (/^[A-Za-z][\w-]{0,39}$/.test(asked)) {
    const name = promptVariable(asked).toUpperCase();
    return `Write \${${name}}, and declare ${name} under "variables" with "from: prompt".`;
  }
  const prefixed = /^\{? ?(?:(?:process\.env|env|secrets)\.|(?:ENV|Env|localEnv):)?([A-Z_][A-Z0-9_]{0,63}) ?$/.exec(
    body,
  );
  if (prefixed) return `Write \${${prefixed[1]}}.`;
  const operator = /^([A-Z_][A-Z0-9_]{0,63})(:?\?|:?[-=]|:)/.exec(body);
  if (operator?.[2]?.endsWith('?')) return `Write \${${operator[1]}}: a variable with no default is required.`;
  if (operator) return `Write a default as \${${operator[1]}:-text}. A name holds only letters, digits and _.`;
  if (body.startsWith('file:')) return 'Write ${NAME}, and declare NAME under "variables" with "from: file".';
  return `Unknown placeholder. Write \${NAME}, \${NAME:-default}, \${userHome}, \${projectRoot} or \${workspaceFolder}. ${ESCAPE_HINT}`;
}

/** The manifest's spelling of a template, or undefined for the few it cannot say, such as a `$` right before a variable. */
export function printManifestText(template: Template): string | undefined {
  const text = template.map(printPart).join('');
  const read = parseManifestText(text);
  return read.problems.length === 0 && JSON.stringify(read.template) === JSON.stringify(template) ? text : undefined;
}

function printPart(part: Part): string {
  if (part.kind === 'text') return part.text.replaceAll('${', () => '$${');
  if (part.kind === 'path') return `\${${part.token}}`;
  return part.fallback === undefined ? `\${${part.name}}` : `\${${part.name}:-${part.fallback}}`;
}
