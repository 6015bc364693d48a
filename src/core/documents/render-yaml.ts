import { stringify } from 'yaml';
import type { Addition } from './change.js';
import { isEmptyContainer, isList, isScalar, type Json, membersOf } from './json-value.js';
import { SHORT_LINE } from './lines.js';

/** Text that no version of YAML reads as anything else. It spares the library's slower test for most values. */
const PLAINLY_TEXT = /^(?!(?:y|n|yes|no|on|off|true|false|null)$|-?e[-+]?\d+$)-{0,2}[a-z$/][\w./${}=@+-]*$/i;
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A value on one line, fit to stand between brackets. */
export function renderYamlFlow(value: Json): string {
  if (isScalar(value)) return renderScalar(value, true);
  const inside = membersOf(value).map(renderYamlFlowMember).join(', ');
  if (isList(value)) return `[${inside}]`;
  return inside === '' ? '{}' : `{ ${inside} }`;
}

export function renderYamlFlowMember([step, value]: Addition): string {
  return (typeof step === 'string' ? `${renderScalar(step, true)}: ` : '') + renderYamlFlow(value);
}

/** The value as it follows a key or a dash, if it belongs on that line. */
export function renderYamlLine(value: Json): string | undefined {
  if (isScalar(value)) return renderScalar(value, false);
  if (!isEmptyContainer(value) && !(isList(value) && value.every(isScalar))) return undefined;
  const line = renderYamlFlow(value);
  return line.length <= SHORT_LINE ? line : undefined;
}

/** The lines of a block's members, not yet indented. */
export function renderYamlBlock(members: readonly Addition[], unit: string): string[] {
  return members.flatMap(([step, value]) => {
    const lead = typeof step === 'string' ? `${renderScalar(step, false)}:` : '-';
    const line = renderYamlLine(value);
    if (line !== undefined) return `${lead} ${line}`;
    const below = renderYamlBlock(membersOf(value), unit);
    if (typeof step === 'string') return [lead, ...below.map((text) => unit + text)];
    return below.map((text, index) => (index === 0 ? '- ' : '  ') + text);
  });
}

function renderScalar(value: string | number | boolean | null, inBrackets: boolean): string {
  if (typeof value !== 'string') return stringify(value).trimEnd();
  if (!(inBrackets && /[,:?[\]{}]/.test(value)) && isPlain(value)) return value;
  return JSON.stringify(value).replace(
    NEEDS_ESCAPE,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function isPlain(text: string): boolean {
  if (PLAINLY_TEXT.test(text)) return true;
  if (text === '=' || text === '<<' || /[\p{C}\u2028\u2029]/u.test(text) || text !== text.trim()) return false;
  return stringify(text, { compat: 'yaml-1.1', lineWidth: 0 }) === `${text}\n`;
}
