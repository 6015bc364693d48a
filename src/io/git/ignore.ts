import { spawnSync } from 'node:child_process';
import type { Project } from '../workspace/project.js';

/** False also for a tracked file, and outside a repository. */
export function isGitIgnored({ root, machine }: Project, file: string): boolean {
  const args = ['-c', 'core.fsmonitor=false', 'check-ignore', '--quiet', '--', file];
  return spawnSync('git', args, { cwd: root, env: machine.env, stdio: 'ignore' }).status === 0;
}
