import { member } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/redact.js';
import { type JsonNode, keysOf } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';

function isWellFormed(key: string): boolean {
  const slash = key.indexOf('/');
  const labels = slash === -1 ? [] : key.slice(0, slash).split('.');
  return (
    labels.every((label) => /^[a-z](?:[a-z\d-]*[a-z\d])?$/i.test(label)) &&
    /^(?:[a-z\d](?:[\w.-]*[a-z\d])?)?$/i.test(key.slice(slash + 1))
  );
}

export const metaKey: Rule<JsonNode[]> = {
  code: 'tool/meta-key',
  example: toolExample({ _meta: { 'my owner': 'docs' } }, { _meta: { 'com.example/owner': 'docs' } }),
  *check(tools) {
    for (const { value, path } of tools) {
      for (const key of keysOf(member(value, '_meta'))) {
        if (!isWellFormed(key))
          yield {
            message: `Write ${quote(key)} as NAME or PREFIX/NAME, such as com.example/owner, with letters, digits, dots and hyphens.`,
            path: [...path, '_meta', key],
            at: 'key',
          };
      }
    }
  },
};
