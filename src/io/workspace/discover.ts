import { loadedFiles, type Site } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';
import type { ScopeName } from '../../core/matrix/scope.js';
import { type Target, targetsOf } from '../../core/matrix/target.js';

export interface FoundFile {
  readonly file: string;
  /** Those that load it. */
  readonly targets: readonly Target[];
}

/** The existing files that any host loads at these scopes. A plugin's files count only where the plugin exists. */
export function discoverFiles(matrix: Matrix, site: Site, scopes: readonly ScopeName[]): FoundFile[] {
  const found = new Map<string, Target[]>();
  for (const target of matrix.flatMap(targetsOf).filter(({ scope }) => scopes.includes(scope.name))) {
    const manifestOnly = { ...target, facts: { ...target.facts, alsoReads: [] } };
    if (target.harness.plugin && loadedFiles(manifestOnly, site).length === 0) continue;
    for (const file of loadedFiles(target, site)) found.set(file, [...(found.get(file) ?? []), target]);
  }
  return [...found].map(([file, targets]) => ({ file, targets }));
}
