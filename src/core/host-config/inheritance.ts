import type { Platform } from '../matrix/machine.js';
import type { Harness } from '../matrix/target.js';
import { withholding } from './field-facts.js';

/** Overrides a host's rule: `merge` passes its whole environment on, and `replace` none of it. */
export type SpawnMode = 'merge' | 'replace';

/** The part of a host's environment that its servers get without asking. An unknown rule counts as all of it. */
export function inheritedVariables(
  harness: Harness,
  variables: ReadonlyMap<string, string>,
  platform: Platform,
  spawnMode?: SpawnMode,
): Map<string, string> {
  if (spawnMode) return new Map(spawnMode === 'merge' ? variables : []);
  const passes = (name: string): boolean => passesOn(harness, name, platform) && !keepsToItself(harness, name);
  return new Map([...variables].filter(([name]) => passes(name)));
}

/** Whether a variable gets through the host's filter on what servers inherit. */
export function passesOn({ environment }: Harness, name: string, platform: Platform = 'linux'): boolean {
  const { inherits, allows, removes } = environment;
  const fold = (each: string): string => (platform === 'win32' ? each.toUpperCase() : each);
  if (inherits === 'allow-list') return allows.map(fold).includes(fold(name));
  return removes === undefined || !new RegExp(removes, 'i').test(name);
}

/** Whether the host holds the variable back from local servers on purpose. */
export function keepsToItself(harness: Harness, name: string): boolean {
  return withholding(harness, name, 'env')?.inherited === false;
}
