import type { Addition } from './change.js';
import { isList, isScalar, type Json, membersOf } from './json-value.js';
import { SHORT_LINE } from './lines.js';

export interface JsonStyle {
  readonly lineBreak: string;
  readonly unit: string;
  /** What follows a colon or a comma: nothing in a minified file. */
  readonly space: string;
}

/** `indent` is that of the line on which the value starts. With no indent, the value is written on one line. */
export function renderJson(value: Json, style: JsonStyle, indent: string | undefined): string {
  if (isScalar(value)) return JSON.stringify(value);
  const [open, close] = isList(value) ? '[]' : '{}';
  const members = membersOf(value);
  if (indent === undefined || members.length === 0 || (isList(value) && value.every(isScalar))) {
    const line =
      open + members.map((member) => renderJsonMember(member, style, undefined)).join(`,${style.space}`) + close;
    if (indent === undefined || line.length <= SHORT_LINE) return line;
  }
  const inner = indent + style.unit;
  const lines = members.map((member) => style.lineBreak + inner + renderJsonMember(member, style, inner));
  return open + lines.join(',') + style.lineBreak + indent + close;
}

export function renderJsonMember([step, value]: Addition, style: JsonStyle, indent: string | undefined): string {
  const key = typeof step === 'string' ? `${JSON.stringify(step)}:${style.space}` : '';
  return key + renderJson(value, style, indent);
}
