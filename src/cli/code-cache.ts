// Compiling the bundle costs more than most commands do, so the build saves V8's compiled form beside it.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export const cachePath = (bundle: string): string => `${bundle}.cache`;

/** Runs a CommonJS bundle. Another version of Node ignores the cache and compiles the text. */
export function loadCached(bundle: string, load: NodeJS.Require): Script {
  const cachedData = existsSync(cachePath(bundle)) ? readFileSync(cachePath(bundle)) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module.exports, load, module, bundle, dirname(bundle));
  return script;
}
