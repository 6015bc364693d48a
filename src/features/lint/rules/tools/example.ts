import type { JsonObject } from '../../../../core/documents/json-value.js';
import type { Example } from '../../rule.js';

type Changes = JsonObject | JsonObject[];

/** A list of small tools, with two sets of changes. */
export function toolExample(bad: Changes, good: Changes = {}): Example {
  const tool = { name: 'find_notes', inputSchema: { type: 'object' } };
  const text = (changes: Changes): string =>
    `${JSON.stringify({ tools: [changes].flat().map((each) => ({ ...tool, ...each })) }, null, 2)}\n`;
  return { file: 'tools.json', bad: text(bad), good: text(good) };
}
