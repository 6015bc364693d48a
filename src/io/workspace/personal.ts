import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import type { Personal } from '../../core/compile/compiled.js';
import { LAUNCHER_FILE } from '../../core/compile/launcher-entry.js';
import { ownPath, xdgHome } from '../../core/matrix/machine.js';
import type { Project } from './project.js';

export function personalFacts({ machine, root }: Project): Personal {
  const configHome = xdgHome(machine, 'config');
  // A relative folder on PATH means something else wherever a host starts.
  const folders = (machine.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const found = new Map<string, string | undefined>();
  return {
    platform: machine.platform,
    home: machine.home,
    root,
    node: lastingPath(process.execPath),
    launcher: ownPath(machine, 'data', LAUNCHER_FILE),
    configHome: configHome === xdgHome({ ...machine, env: {} }, 'config') ? undefined : configHome,
    findCommand(name) {
      if (!found.has(name) && folders.length > 0) {
        found.set(name, which.sync(name, { path: folders.join(path.delimiter), nothrow: true }) ?? undefined);
      }
      return found.get(name);
    },
  };
}

/** Homebrew deletes a version's folder when it upgrades, and keeps a link to the current one. */
export function lastingPath(program: string): string {
  const linked = program.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return fs.existsSync(linked) ? linked : program;
}
