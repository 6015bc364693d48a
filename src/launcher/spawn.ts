import childProcess from 'node:child_process';

type Spawner = Pick<typeof childProcess, 'spawn' | 'spawnSync'>;

/** Starts programs without a shell. On Windows, `npx` and its like are .cmd files, which need cross-spawn. */
export function spawner(): Spawner {
  if (process.platform !== 'win32') return childProcess;
  const crossSpawn = require('cross-spawn');
  return { spawn: crossSpawn.spawn, spawnSync: crossSpawn.sync };
}
