// What the CLI's bundle uses in place of imports that cost every command time.
import type { Plugin } from 'esbuild';

const STAND_INS = new Map([
  // Loading this also loads the network and stream modules, and few commands start a process.
  [
    'child_process',
    `for (const name of ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'])
      Object.defineProperty(exports, name, { enumerable: true, get: () => require('node:child_process')[name] });`,
  ],
  // write-file-atomic wants only the thread's number, and the CLI has one thread.
  ['worker_threads', 'exports.threadId = 0;'],
]);

export const leanImports: Plugin = {
  name: 'lean-imports',
  setup(builder) {
    builder.onResolve({ filter: /^(node:)?(child_process|worker_threads)$/ }, ({ path, namespace }) =>
      namespace === 'stand-in' ? { path, external: true } : { path: path.replace('node:', ''), namespace: 'stand-in' },
    );
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: STAND_INS.get(path) }));
  },
};
