import { describe } from '../../../../core/host-config/references.js';
import { respell } from '../../advice.js';
import type { Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';
import { tokensOf } from '../../tokens.js';

export const outsidePlugin: Rule<Entry> = {
  code: 'placeholder/outside-plugin',
  severity: 'error',
  explanation:
    "The placeholder has a value only inside a plugin, and this file is not that plugin's. It is a warning for a " +
    'file that a plugin could load although no plugin manifest stands beside it.',
  example: {
    file: '.cursor/mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "${CLAUDE_PLUGIN_ROOT}/notes" } } }',
    good: '{ "mcpServers": { "notes": { "command": "${workspaceFolder}/notes" } } }',
  },
  *check({ file, server, target: { harness } }) {
    if (!server) return;
    for (const reference of server.references) {
      const { wellFormed, name, part, source, fallback } = reference;
      const asker = harness.plugin
        ? undefined
        : server.matrix.find(
            ({ prompts }) => source.startsWith('${user_config.') && prompts?.spelling === '${user_config.NAME}',
          );
      const owner = name === undefined ? asker?.name : tokensOf(server.matrix).get(name)?.onlyIn;
      const isFilledIn =
        part?.kind === 'path' || part?.kind === 'token' || (part?.kind === 'variable' && fallback !== undefined);
      if (!wellFormed || !owner || isFilledIn) continue;
      const plugin = file.readers.find((reader) => reader.harness.name === owner && reader.harness !== harness);
      const problem = `${describe(reference)} has a value only in a ${owner}`;
      if (!plugin) yield respell(server, reference, `${problem}.`);
      else {
        const marker = plugin.facts.files.at(-1)?.path;
        const finding = respell(server, reference, `${problem}, and no ${marker} marks this folder as one.`);
        yield {
          ...finding,
          message: `${finding.message} If this is a plugin, add that file instead.`,
          severity: 'warning',
        };
      }
    }
  },
};
