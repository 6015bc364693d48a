import { quote } from '../../../../core/secrets/redact.js';
import { type JsonNode, textAt } from '../../json-node.js';
import type { Rule } from '../../rule.js';
import { toolExample } from './example.js';

export const toolName: Rule<JsonNode[]> = {
  code: 'tool/name',
  example: toolExample({ name: 'find notes' }),
  *check(tools) {
    for (const tool of tools) {
      const name = textAt(tool, 'name');
      if (name !== undefined && !/^[\w.-]{1,128}$/.test(name))
        yield {
          message: `Rename ${quote(name)}: use 1 to 128 ASCII letters, digits, _, - and dots.`,
          path: [...tool.path, 'name'],
        };
    }
  },
};

export const duplicateName: Rule<JsonNode[]> = {
  code: 'tool/duplicate-name',
  example: toolExample([{}, {}], [{}, { name: 'list_notes' }]),
  *check(tools) {
    const seen = new Set<string>();
    for (const tool of tools) {
      const name = textAt(tool, 'name');
      if (name === undefined) continue;
      if (seen.has(name))
        yield {
          message: `An earlier tool is also called ${quote(name)}. Rename one of them.`,
          path: [...tool.path, 'name'],
        };
      seen.add(name);
    }
  },
};
