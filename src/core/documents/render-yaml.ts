// The one YAML writer, for manifests and host files alike.
import { Document, isScalar, isSeq, visit } from 'yaml';
import type { Addition } from './change.js';
import { isEmptyContainer, isObject, type Json } from './json-value.js';
import { SHORT_LINE } from './lines.js';

/** The library would leave these bare or fold them, and a YAML 1.1 reader such as PyYAML would misread them. */
const NEEDS_QUOTES = /^(?:<<|=)$|[\p{C}\u2028\u2029]/u;
const NEEDS_QUOTES_IN_BRACKETS = /^:|\?/;
/** JSON's escapes, which the library uses, leave these characters raw. YAML does not allow that. */
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** YAML with short lists on one line and no value folded. It has no final line break. */
export function renderYaml(value: Json, { indent = 2, flow = false } = {}): string {
  // With compat, words such as `no` get quotes, so that every YAML reader takes them for text.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1', flow });
  visit(document, {
    Seq(_, list) {
      // The items of a top-level list are added to a block, so they keep their dashes.
      if (list === document.contents) return;
      list.flow ||= list.items.every(isScalar) && list.items.join(', ').length <= SHORT_LINE;
    },
    Scalar(_, scalar, ancestors) {
      if (typeof scalar.value !== 'string') return;
      const parent = ancestors.at(-1);
      const inBrackets = flow || (isSeq(parent) && parent.flow);
      if (NEEDS_QUOTES.test(scalar.value) || (inBrackets && NEEDS_QUOTES_IN_BRACKETS.test(scalar.value)))
        scalar.type = 'QUOTE_DOUBLE';
    },
  });
  const text = document.toString({ indent, lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
  return text.slice(0, -1).replace(NEEDS_ESCAPE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A value on one line, fit to stand between brackets. */
export function renderYamlFlow(value: Json): string {
  return renderYamlFlowMember([0, value]);
}

export function renderYamlFlowMember(member: Addition): string {
  return renderYaml(containerOf([member]), { flow: true }).slice(1, -1);
}

/** The value as it follows a key or a dash, if it belongs on that line. */
export function renderYamlLine(value: Json): string | undefined {
  if (isObject(value) && !isEmptyContainer(value)) return undefined;
  const text = renderYaml({ key: value });
  return text.includes('\n') ? undefined : text.slice('key: '.length);
}

/** The lines of a block's members, not yet indented. */
export function renderYamlBlock(members: readonly Addition[], unit: string): string[] {
  return renderYaml(containerOf(members), { indent: unit.length }).split('\n');
}

function containerOf(members: readonly Addition[]): Json {
  return typeof members[0]?.[0] === 'number' ? members.map(([, value]) => value) : Object.fromEntries(members);
}
