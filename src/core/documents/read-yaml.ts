import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Span } from '../diagnostics/diagnostic.js';
import { LIMITS } from '../diagnostics/limits.js';
import type { Member, Notation, Outline, Reading, Step } from './document.js';
import { isList, isObject, type Json } from './json-value.js';
import { bomLength } from './lines.js';
import { invalid, Refusal, tooDeep } from './refusal.js';
import { yamlTree } from './yaml-syntax.js';

interface Resolved {
  readonly json: Json;
  readonly outline: Outline;
}

/** What an alias stands for, and how large and deep that is when written out. */
interface Anchored extends Resolved {
  readonly size: number;
  readonly height: number;
}

const SIZE_OF_A_VALUE = 8;

export function readYaml(text: string, scalarsAsText: boolean): Reading {
  const { root, comments } = yamlTree(text);
  const resolver = new Resolver(text, scalarsAsText);
  const resolved = root && root.range[0] < root.range[1] ? resolver.resolve(root) : undefined;
  const notation = { bom: bomLength(text) > 0, comments, trailingCommas: [], duplicates: resolver.duplicates };
  return { value: resolved?.json, outline: () => resolved?.outline, notation: () => notation };
}

/** Turns nodes into data in one pass. The library's own conversion searches the whole document for each alias. */
class Resolver {
  readonly duplicates: Notation['duplicates'][number][] = [];
  private readonly anchors = new Map<string, Anchored>();
  private readonly path: Step[] = [];
  private size = 0;
  private aliased = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly scalarsAsText: boolean,
  ) {}

  resolve(node: ParsedNode, key?: Span): Resolved {
    if (isAlias(node)) return this.alias(node, key);
    const { size, deepest } = this;
    this.size += SIZE_OF_A_VALUE;
    this.deepest = 0;
    this.reach(isScalar(node) ? 0 : 1, node);
    if (node.anchor) this.anchors.delete(node.anchor);
    const resolved = isScalar(node) ? this.scalar(node, key) : isMap(node) ? this.map(node, key) : this.list(node, key);
    if (node.anchor) {
      this.anchors.set(node.anchor, { ...resolved, size: this.size - size, height: this.deepest - this.path.length });
    }
    this.deepest = Math.max(this.deepest, deepest);
    return resolved;
  }

  private reach(height: number, node: ParsedNode): void {
    this.deepest = Math.max(this.deepest, this.path.length + height);
    if (this.deepest > LIMITS.nesting) throw tooDeep(node.range[0]);
  }

  private alias(node: Alias.Parsed, key?: Span): Resolved {
    const [start, end] = node.range;
    const target = this.anchors.get(node.source);
    if (!target)
      throw invalid('YAML', 'this alias has no complete anchor above it. Text that starts with * needs quotes', start);
    this.size += target.size;
    this.aliased += target.size;
    if (this.aliased > LIMITS.aliasedCharacters) {
      throw new Refusal('limit/aliases', 'The aliases in this file expand to too much data. Use fewer of them.', start);
    }
    this.reach(target.height, node);
    return {
      json: target.json,
      outline: { value: { start, end }, key, children: target.outline.children, form: 'alias' },
    };
  }

  private scalar(node: Scalar.Parsed, key?: Span): Resolved {
    const { value, source, range } = node;
    this.size += source.length;
    const typed = !this.scalarsAsText && (typeof value === 'number' || typeof value === 'boolean');
    const json = typed || value === null ? (value as Json) : source;
    const written = this.text.slice(range[0], range[1]).trimEnd();
    return { json, outline: { value: { start: range[0], end: range[0] + written.length }, key } };
  }

  private child(step: Step, node: ParsedNode, key?: Span): Resolved {
    this.path.push(step);
    const resolved = this.resolve(node, key);
    this.path.pop();
    return resolved;
  }

  private list(node: YAMLSeq.Parsed, key?: Span): Resolved {
    const members: Member[] = [];
    const tokens = node.srcToken?.type === 'block-seq' ? node.srcToken.items : [];
    const dashes = tokens.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'));
    const json = node.items.map((item, step) => {
      const { json, outline } = this.child(step, item as ParsedNode);
      members.push({ step, start: dashes[step]?.offset ?? outline.value.start, end: outline.value.end, outline });
      return json;
    });
    const children = new Map(members.map(({ step, outline }) => [step, outline]));
    return { json, outline: containerOutline(node, key, members, children) };
  }

  private map(node: YAMLMap.Parsed, key?: Span): Resolved {
    const members: Member[] = [];
    const values = new Map<Step, Json>();
    const children = new Map<Step, Outline>();
    const firstKeys = new Map<string, Span>();
    for (const pair of node.items) {
      const step = this.nameOf(pair.key);
      const again = { start: pair.key.range[0], end: pair.key.range[1] };
      const { json, outline } = pair.value
        ? this.child(step, pair.value, again)
        : { json: null, outline: { value: { start: again.end, end: again.end }, key: again } };
      members.push({ step, start: again.start, end: outline.value.end, outline });
      if (this.text.slice(again.start, again.end) === '<<') {
        for (const [name, merged] of mergedMembers({ json, outline })) {
          if (values.has(name)) continue;
          values.set(name, merged.json);
          children.set(name, merged.outline);
        }
        continue;
      }
      const first = firstKeys.get(step);
      if (first) this.duplicates.push({ path: [...this.path, step], first, again });
      else firstKeys.set(step, again);
      values.set(step, json);
      children.set(step, outline);
    }
    return { json: Object.fromEntries(values), outline: containerOutline(node, key, members, children) };
  }

  private nameOf(key: ParsedNode): string {
    const { json } = this.resolve(key);
    if (isScalar(key)) return key.source;
    if (typeof json !== 'object') return String(json);
    throw invalid('YAML', 'a key must be text. A value that starts with { or [ needs quotes', key.range[0]);
  }
}

function mergedMembers({ json, outline }: Resolved): [string, Resolved][] {
  const sources = isList(json)
    ? json.map((item, index) => ({ json: item, outline: outline.children?.get(index) ?? outline }))
    : [{ json, outline }];
  return sources.flatMap((source) => {
    if (!isObject(source.json)) throw invalid('YAML', '<< takes a mapping or a list of mappings', outline.value.start);
    return Object.entries(source.json).map(([name, item]): [string, Resolved] => [
      name,
      { json: item, outline: source.outline.children?.get(name) ?? outline },
    ]);
  });
}

function containerOutline(
  node: YAMLMap.Parsed | YAMLSeq.Parsed,
  key: Span | undefined,
  members: readonly Member[],
  children: ReadonlyMap<Step, Outline>,
): Outline {
  const [start, end] = node.range;
  if (node.flow) return { value: { start, end }, key, members, children };
  return {
    value: { start: members[0]?.start ?? start, end: members.at(-1)?.end ?? end },
    key,
    members,
    children,
    form: 'block',
  };
}
