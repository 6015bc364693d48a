import { findReferences } from '../../../../core/host-config/references.js';
import { TOKENS } from '../../../../core/matrix/dialects.js';
import { replaceString } from '../../fixes.js';
import type { EntryRule } from '../../subjects.js';

export const placeholderInName: EntryRule = {
  code: 'placeholder/in-name',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers.notes]\nurl = "https://mcp.example.com/mcp"\nbearer_token_env_var = "${NOTES_TOKEN}"',
    good: '[mcp_servers.notes]\nurl = "https://mcp.example.com/mcp"\nbearer_token_env_var = "NOTES_TOKEN"',
  },
  *check({ file: { document }, read: { forwarded, bearer, headerVariables }, path }) {
    for (const { text, path: below } of [...forwarded, ...(bearer ? [bearer] : []), ...headerVariables.values()]) {
      const [reference] = findReferences(text, TOKENS);
      if (!reference) continue;
      const at = [...path, ...below];
      const name = reference.source === text && reference.fallback === undefined ? reference.name : undefined;
      yield {
        message: `"${below[0]}" takes the name of a variable, not a placeholder. Write the name and nothing else.`,
        path: at,
        fix: name === undefined ? undefined : replaceString('Write only the name', document, at, name),
      };
    }
  },
};
