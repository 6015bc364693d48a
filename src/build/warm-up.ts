// Runs one command and adds the functions that it used to its bundle's code cache. Usage: warm-up DIST COMMAND…
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { bundleFor, cachePath, compileCached } from '../apps/cli/code-cache.js';

const [dist = ''] = process.argv.splice(2, 1);
const bundle = path.join(dist, bundleFor(process.argv[2]));
const { script, run } = compileCached(bundle);
process.on('exit', () => fs.writeFileSync(cachePath(bundle), script.createCachedData()));
run(createRequire(bundle));
