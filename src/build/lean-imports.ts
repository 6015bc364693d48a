// What the CLI's bundles use in place of imports that would cost every command time.
import type { Plugin } from 'esbuild';

/** A module that loads the real one when one of its exports is first read. */
const lazy = (module: string, names: readonly string[]): string =>
  `for (const name of ${JSON.stringify(names)})
    Object.defineProperty(exports, name, { enumerable: true, get: () => require('node:${module}')[name] });`;

const STAND_INS = new Map([
  [
    'child_process',
    lazy('child_process', ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork']),
  ],
  // Only `which` imports this, for the form that mcpform does not call.
  ['fs/promises', lazy('fs/promises', ['stat'])],
  // write-file-atomic wants only the thread's number, and the CLI has one thread.
  ['worker_threads', 'exports.threadId = 0;'],
]);

export const leanImports: Plugin = {
  name: 'lean-imports',
  setup(builder) {
    const filter = new RegExp(`^(node:)?(${[...STAND_INS.keys()].join('|')})$`);
    builder.onResolve({ filter }, ({ path, namespace }) =>
      namespace === 'stand-in' ? { path, external: true } : { path: path.replace('node:', ''), namespace: 'stand-in' },
    );
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: STAND_INS.get(path) }));
  },
};
