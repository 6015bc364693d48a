import type { Document } from '../../../../core/documents/document.js';
import { isObject, member } from '../../../../core/documents/json-value.js';
import { quote } from '../../../../core/secrets/quote.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';
import { toolsIn } from './find.js';

function isWellFormed(key: string): boolean {
  const slash = key.indexOf('/');
  const labels = slash === -1 ? [] : key.slice(0, slash).split('.');
  return (
    labels.every((label) => /^[a-z](?:[a-z\d-]*[a-z\d])?$/i.test(label)) &&
    /^(?:[a-z\d](?:[\w.-]*[a-z\d])?)?$/i.test(key.slice(slash + 1))
  );
}

export const metaKey: Rule<Document> = {
  code: 'tool/meta-key',
  example: toolExample({ _meta: { 'my owner': 'docs' } }, { _meta: { 'com.example/owner': 'docs' } }),
  *check(document) {
    for (const { value, path } of toolsIn(document.value)) {
      const meta = member(value, '_meta');
      for (const key of isObject(meta) ? Object.keys(meta) : []) {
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
