import type { Span } from '../diagnostics/diagnostic.js';
import type { KeyPath } from '../diagnostics/position.js';

export type Step = KeyPath[number];

/** Where a value and its members are in the source. */
export interface Outline {
  readonly value: Span;
  readonly key?: Span;
  /** The members that count, wherever they are written. */
  readonly children?: ReadonlyMap<Step, Outline> | undefined;
  /** JSON and YAML: the members written here, in order, repeated keys included. */
  readonly members?: readonly Member[] | undefined;
  /** YAML: a container laid out by indentation, or a stand-in for a value written elsewhere. */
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
