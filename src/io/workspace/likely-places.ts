import path from 'node:path';
import type { Site } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';

const LIKELY_NAMES = [
  'mcp.json',
  '.mcp.json',
  'mcp_config.json',
  'mcp-config.json',
  'settings.json',
  'settings.local.json',
];

/** Existing files where people put servers by analogy with another host. Some are places that a host does read. */
export function likelyPlaces(matrix: Matrix, { root, machine, exists }: Site): string[] {
  const own = matrix.flatMap(({ id, aliases }) => [id, ...aliases]).map((name) => `.${name}`);
  const folders = [root, machine.home].flatMap((base) => own.map((name) => path.join(base, name))).filter(exists);
  const inFolders = folders.flatMap((folder) => LIKELY_NAMES.map((name) => path.join(folder, name)));
  return [path.join(root, 'mcp.json'), ...inFolders].filter(exists);
}
