import { describe } from '../../../../core/host-config/references.js';
import { readPrompt, TOKENS } from '../../../../core/matrix/dialects.js';
import { usualPath } from '../../../../core/matrix/locate.js';
import { respell } from '../../advice.js';
import { entryExample } from '../../rule.js';
import type { EntryRule } from '../../subjects.js';

export const outsidePlugin: EntryRule = {
  code: 'placeholder/outside-plugin',
  example: entryExample(
    '{ "command": "${CLAUDE_PLUGIN_ROOT}/notes" }',
    '{ "command": "${workspaceFolder}/notes" }',
    '.cursor/mcp.json',
  ),
  *check({ file, server, target: { harness } }) {
    if (!server) return;
    for (const reference of server.references) {
      const { wellFormed, name, part, source, fallback } = reference;
      const asker = readPrompt(source)?.harness;
      const pluginPrompt = asker?.plugin && !harness.plugin ? asker.name : undefined;
      const owner = name === undefined ? pluginPrompt : TOKENS.get(name)?.onlyIn;
      const isFilledIn =
        part?.kind === 'path' || part?.kind === 'token' || (part?.kind === 'variable' && fallback !== undefined);
      if (!wellFormed || !owner || isFilledIn) continue;
      const plugin = file.readers.find((reader) => reader.harness.name === owner && reader.harness !== harness);
      const problem = `${describe(reference)} has a value only in a ${owner}`;
      if (!plugin) yield respell(server, reference, `${problem}.`);
      else {
        const marker = usualPath(plugin);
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
