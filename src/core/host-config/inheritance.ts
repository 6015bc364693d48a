import type { Platform } from '../matrix/machine.js';
import type { Harness } from '../matrix/schema.js';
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
  const { inherits, allows, removes } = harness.environment;
  const removed = removes === undefined ? undefined : new RegExp(removes, 'i');
  const fold = (name: string): string => (platform === 'win32' ? name.toUpperCase() : name);
  const allowed = new Set(allows.map(fold));
  const passes = (name: string): boolean =>
    inherits === 'allow-list' ? allowed.has(fold(name)) : !removed?.test(name) && !keepsToItself(harness, name);
  return new Map([...variables].filter(([name]) => passes(name)));
}

/** Whether the host holds the variable back from local servers on purpose. */
export function keepsToItself(harness: Harness, name: string): boolean {
  return withholding(harness, name, 'env')?.inherited === false;
}
