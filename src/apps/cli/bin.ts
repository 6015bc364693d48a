// The executable. Hosts call `run` at every server start, so it loads the launcher alone.
import { bundleFor, compileCached } from './code-cache.js';

const command = process.argv[2];
if (command === 'run') require(`${__dirname}/launcher.cjs`);
else {
  const { run } = compileCached(`${__dirname}/${bundleFor(command)}`);
  // Node 20 spends half of a short run's CPU time on optimising code, and compiles each regular expression twice.
  // Later versions have other flags. These are set only now: a cache counts only under the flags that it was made with.
  if (process.versions.v8.startsWith('11.') && command !== 'lsp') {
    require('node:v8').setFlagsFromString('--interrupt-budget=1500000 --no-regexp-tier-up');
  }
  run(require);
}
