import type { PathToken } from '../../core/template/parts.js';

export const FOLDERS: Record<PathToken, string> = {
  userHome: 'the home folder of whoever starts the server',
  projectRoot: "the project's folder or, in a plugin, where the plugin is installed",
  workspaceFolder: 'the folder that the host has open',
};
