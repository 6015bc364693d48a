// Runs one command and adds the functions that it used to the CLI's code cache. Usage: warm-up BUNDLE COMMAND…
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { cachePath, loadCached } from '../cli/code-cache.js';

const [bundle = ''] = process.argv.splice(2, 1);
const script = loadCached(bundle, createRequire(bundle));
process.on('exit', () => fs.writeFileSync(cachePath(bundle), script.createCachedData()));
