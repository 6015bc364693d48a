import type { KeyPath } from '../../../../core/diagnostics/position.js';
import { isList, isObject, type Json, member, valueAt } from '../../../../core/documents/json-value.js';
import { itemsAt, type Located } from '../../located.js';

const LISTS: readonly KeyPath[] = [[], ['tools'], ['result', 'tools']];
const TOOL_KEYS = [
  'name',
  'title',
  'description',
  'icons',
  'inputSchema',
  'outputSchema',
  'annotations',
  'execution',
  '_meta',
];

/** One tool, a list of them, or a `tools/list` result with or without its JSON-RPC envelope. */
export function toolsIn(data: Json = null): Located[] {
  const root = { value: data, path: [] };
  const list = LISTS.find((path) => isList(valueAt(data, path)));
  return list ? itemsAt(root, ...list) : [root];
}

export function recognisesTools(file: string, data: Json | undefined): boolean {
  if (member(data, 'jsonrpc') === '2.0' && isList(valueAt(data, ['result', 'tools']))) return true;
  const namedForTools = /(?:^|[/\\._-])tools?\.json$/.test(file);
  return toolsIn(data).some(({ value }) => {
    const keys = isObject(value) ? Object.keys(value) : [];
    const labels = ['name', 'description'].filter((key) => keys.includes(key)).length;
    if (keys.includes('inputSchema')) return labels > 0 || namedForTools;
    // Other interfaces have keys of their own, such as "parameters".
    return namedForTools && labels === 2 && keys.every((key) => TOOL_KEYS.includes(key));
  });
}
