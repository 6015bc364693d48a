import { homedir } from 'node:os';
import type { Environment, Machine } from '../../core/matrix/machine.js';

export function thisMachine(env: Environment = process.env): Machine {
  const platform = process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  return { platform, home: (platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir(), env };
}
