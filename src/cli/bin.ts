// The executable. Hosts call `run` at every server start, so it loads the launcher alone.
import { loadCached } from './code-cache.js';

if (process.argv[2] === 'run') require(`${__dirname}/launcher.cjs`);
else loadCached(`${__dirname}/cli.cjs`, require);
