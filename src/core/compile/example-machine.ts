import type { Personal } from './compiled.js';

/** A made-up machine, for compiling where there is no real one: in documentation, the editor and the browser. */
export const EXAMPLE_MACHINE: Personal = {
  platform: 'linux',
  home: '/home/me',
  root: '/home/me/project',
  node: '/usr/local/bin/node',
  launcher: '/home/me/.local/share/mcpform/launcher.cjs',
  findCommand: () => undefined,
};
