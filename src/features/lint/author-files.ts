// Recognises the files that a server's author writes: a server.json, or a list of tools.
import { isList, type Json, type KeyPath, member, valueAt } from '../../core/documents/json-value.js';
import { readDocument } from '../../core/documents/read.js';
import { isListing } from '../import/listing/listing.js';
import { LISTING_RULES, TOOL_RULES } from './all-rules.js';
import { itemsAt, type JsonNode, keysOf } from './json-node.js';
import { type LintDiagnostic, runRules } from './rule.js';
import { toolFormat } from './rules/tools/invalid.js';

/** Undefined if the file is neither. If the text does not parse, only the file's name can tell. */
export function lintAuthorFile(file: string, text: string): LintDiagnostic[] | undefined {
  const read = readDocument(file, 'json', text);
  if (!read.ok) return recognisesListing(file, undefined) ? [...read.diagnostics] : undefined;
  const document = read.value;
  const data = document.value;
  if (recognisesListing(file, data)) return runRules(LISTING_RULES, data ?? null, document);
  return recognisesTools(file, data) ? runRules(TOOL_RULES, toolsIn(data), document) : undefined;
}

const DESCRIPTIVE_KEYS = ['name', 'description', 'version', 'title', 'repository', 'websiteUrl', 'icons', '_meta'];

/** Many programs have a server.json, so its name counts only together with some of a listing's keys. */
function recognisesListing(file: string, data: Json | undefined): boolean {
  if (isListing(data)) return true;
  if (!/(?:^|[/\\])server\.json$/.test(file)) return false;
  if (data === undefined) return true;
  const keys = keysOf(data);
  const [name, schema] = [member(data, 'name'), member(data, '$schema')];
  if (typeof schema === 'string') return schema.includes('modelcontextprotocol');
  const described = keys.filter((key) => DESCRIPTIVE_KEYS.includes(key)).length;
  if (keys.includes('packages') || keys.includes('remotes')) return described > 0;
  return (
    (described > 1 && described === keys.length) || (typeof name === 'string' && /^[\w-]+\.[\w.-]+\/[^/]/.test(name))
  );
}

const TOOL_LISTS: readonly KeyPath[] = [[], ['tools'], ['result', 'tools']];

/** One tool, a list of them, or a `tools/list` result with or without its JSON-RPC envelope. */
function toolsIn(data: Json = null): JsonNode[] {
  const root = { value: data, path: [] };
  const list = TOOL_LISTS.find((path) => isList(valueAt(data, path)));
  return list ? itemsAt(root, ...list) : [root];
}

function recognisesTools(file: string, data: Json | undefined): boolean {
  if (member(data, 'jsonrpc') === '2.0' && isList(valueAt(data, ['result', 'tools']))) return true;
  const namedForTools = /(?:^|[/\\._-])tools?\.json$/.test(file);
  return toolsIn(data).some(({ value }) => {
    const keys = keysOf(value);
    const labels = ['name', 'description'].filter((key) => keys.includes(key)).length;
    if (keys.includes('inputSchema')) return labels > 0 || namedForTools;
    // Other interfaces have keys of their own, such as "parameters".
    return namedForTools && labels === 2 && keys.every((key) => Object.hasOwn(toolFormat().shape, key));
  });
}
