import type { Span } from '../diagnostics/diagnostic.js';
import type { KeyPath } from '../diagnostics/position.js';

export type Step = KeyPath[number];

/** Where a value and its members are in the source. */
export interface Outline {
  readonly value: Span;
  readonly key?: Span;
  /** The members by key or index, including merged ones. Of a repeated key, the last. */
  readonly children?: ReadonlyMap<Step, Outline> | undefined;
  /** JSON and YAML: the members written here, in order, repeated keys included. */
  readonly members?: readonly Member[] | undefined;
  /** YAML: `block` for a container that is laid out by indentation, `alias` for `*name`. */
  readonly form?: 'block' | 'alias';
}

/** Runs from a member's key (or dash) to the end of its value. */
export interface Member extends Span {
  readonly step: Step;
  readonly outline: Outline;
}

export function outlineAt(root: Outline | undefined, path: KeyPath): Outline | undefined {
  return path.reduce((outline, step) => outline?.children?.get(step), root);
}
