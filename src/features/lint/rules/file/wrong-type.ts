import { isList, isObject, type Json, member } from '../../../../core/documents/json-value.js';
import type { FileRule } from '../../subjects.js';

export const fileType: FileRule = {
  code: 'file/wrong-type',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": [{ "name": "notes", "command": "notes-mcp" }] }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp" } } }',
  },
  *check({ document, target }) {
    const { rootKey, plugin } = target.harness;
    const isEmpty = (value: Json | undefined): boolean =>
      value === undefined || (value === null && document.format === 'yaml');
    if (!isEmpty(document.value) && !isObject(document.value)) {
      yield { message: `The file must be an object, with the servers under "${rootKey}".`, path: [] };
    }
    const servers = member(document.value, rootKey);
    // A plugin may name the files that hold its servers.
    const namesFiles = plugin && (typeof servers === 'string' || isList(servers));
    if (isEmpty(servers) || isObject(servers) || namesFiles) return;
    yield { message: `"${rootKey}" must be an object, with one key for each server's name.`, path: [rootKey] };
  },
};
