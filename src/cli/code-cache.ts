// Compiling the bundle costs more than most commands do, so the build saves V8's compiled form beside it.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export const cachePath = (bundle: string): string => `${bundle}.cache`;

/** Runs a bundle that is one function, in ASCII. Another version of Node ignores the cache and compiles the text. */
export function loadCached(bundle: string, load: NodeJS.Require): Script {
  const cachedData = existsSync(cachePath(bundle)) ? readFileSync(cachePath(bundle)) : undefined;
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  script.runInThisContext()(load, bundle, dirname(bundle));
  return script;
}
