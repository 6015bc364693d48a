// Compiling a bundle costs more than most commands do, so the build saves V8's compiled form beside it.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export const cachePath = (bundle: string): string => `${bundle}.cache`;

export const bundleFor = (command: string | undefined): string => (command === 'install' ? 'install.cjs' : 'cli.cjs');

/** For a bundle that is one function, in ASCII. Another version of Node ignores the cache and compiles the text. */
export function compileCached(bundle: string): { script: Script; run(load: NodeJS.Require): void } {
  const cachedData = existsSync(cachePath(bundle)) ? readFileSync(cachePath(bundle)) : undefined;
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  return { script, run: (load) => script.runInThisContext()(load, bundle, dirname(bundle)) };
}
