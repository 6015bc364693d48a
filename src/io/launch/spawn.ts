import { spawn, spawnSync } from 'node:child_process';

type Spawner = { readonly spawn: typeof spawn; readonly spawnSync: typeof spawnSync };

/** Starts programs without a shell. On Windows, `npx` and its like are .cmd files, which need cross-spawn. */
export function spawner(): Spawner {
  if (process.platform !== 'win32') return { spawn, spawnSync };
  const crossSpawn = require('cross-spawn');
  return { spawn: crossSpawn.spawn, spawnSync: crossSpawn.sync };
}
