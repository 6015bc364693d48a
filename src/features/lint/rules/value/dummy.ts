import { isDummy } from '../../../../core/secrets/dummy.js';
import { isSecretName } from '../../../../core/secrets/names.js';
import { credentialsIn } from '../../../../core/secrets/wrapped.js';
import { slotLabel } from '../../advice.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

const SAMPLE =
  /(?<![A-Za-z\d])(?:YOUR_?[A-Z]{2}|[Yy]our[-_ ](?:[\w-]{0,40}[-_ ])?(?:key|token|secret|password|id|name|username|url|here)(?![a-z])|[Cc]hange[-_]?[Mm]e\b|(?:CHANGE|REPLACE)_?(?:ME|WITH|THIS))|[A-Z]_HERE\b|(?:^|[/\\=])(?:path[/\\]to|PATH[/\\]TO)[/\\]|(?:^|[ =/:])<[A-Za-z][\w -]{2,60}>(?:$|[/@:])/;
/** Words such as `test` or `admin` may be a development server's real password. */
const LEFT_BLANK = /x{3}|\.\.\.|…|\*{3}|placeholder|todo|fixme|insert|paste|replace|your|here|redacted/i;

export const dummy: ServerRule = {
  code: 'value/dummy',
  example: entryExample(
    '{ "command": "notes-mcp", "env": { "API_KEY": "YOUR_API_KEY" } }',
    '{ "command": "notes-mcp", "env": { "API_KEY": "${NOTES_API_KEY}" } }',
  ),
  *check({ values, target }) {
    for (const { slot, value } of values) {
      const { text, path } = value;
      // In the manifest, <NAME> is a variable.
      if (!isSample(text, slot.key) || (!target && /^<[A-Z_][A-Z0-9_]*>$/.test(text))) continue;
      if (credentialsIn(text).length > 0) continue;
      yield {
        message: `${slotLabel(slot)} looks like a sample value. Put in the real one, but keep any secret out of the file.`,
        path,
      };
    }
  },
};

function isSample(written: string, key: string | number | undefined): boolean {
  const text = written.replace(/\$?\{[^{}]{0,300}\}|\$\w+/g, '');
  return SAMPLE.test(text) || (typeof key === 'string' && LEFT_BLANK.test(text) && isSecretName(key) && isDummy(text));
}
