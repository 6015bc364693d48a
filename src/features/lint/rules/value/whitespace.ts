import { valueAt } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import { slotLabel } from '../../advice.js';
import { renameKey, replaceString } from '../../fixes.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

const HIDDEN = /[\s\u00AD\u200B-\u200F\u2060]/;

export const whitespace: ServerRule = {
  code: 'value/whitespace',
  anyHost: true,
  example: entryExample(
    '{ "command": "notes-mcp", "env": { "REGION": "eu " } }',
    '{ "command": "notes-mcp", "env": { "REGION": "eu" } }',
  ),
  *check({ document, values }) {
    for (const { slot, value } of values) {
      const { text, path } = value;
      const clean = trim(text);
      if (clean !== text) {
        // In a launcher entry, the value may be only a part of the argument.
        const isWhole = valueAt(document.value, path) === text;
        yield {
          message: `${slotLabel(slot)} ${clean && text.startsWith(clean) ? 'ends' : 'begins'} with white space or an invisible character. Remove it.`,
          path,
          severity: slot.field === 'command' ? 'error' : 'warning',
          fix: isWhole ? replaceString('Remove the white space', document, path, clean) : undefined,
        };
      }
      if (typeof slot.key !== 'string' || trim(slot.key) === slot.key) continue;
      const name = trim(slot.key);
      yield {
        message: `The name ${quote(name)} in ${slot.field} has white space or an invisible character at one end. Remove it.`,
        path,
        at: 'key',
        fix: path.at(-1) === slot.key ? renameKey(document, path, name) : undefined,
      };
    }
  },
};

function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && HIDDEN.test(text.charAt(start))) start++;
  while (end > start && HIDDEN.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
