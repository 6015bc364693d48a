import { dropsEnvKey, withholding } from '../../../../core/host-config/field-facts.js';
import { slotLabel } from '../../advice.js';
import { spanInFile } from '../../fixes.js';
import { entryExample } from '../../rule.js';
import type { EntryRule } from '../../subjects.js';

export const withheld: EntryRule = {
  code: 'placeholder/withheld',
  example: entryExample(
    '{ "type": "http", "url": "https://mcp.example.com/mcp", "headers": { "X-Key": "${NPM_TOKEN}" } }',
    '{ "type": "http", "url": "https://mcp.example.com/mcp", "headers": { "X-Key": "${NOTES_TOKEN}" } }',
  ),
  *check({ file, read, server, path, target: { harness } }) {
    if (harness.withheld.length === 0) return;
    for (const reference of server?.references ?? []) {
      const { part, slot, value } = reference;
      if (part?.kind !== 'variable' || !withholding(harness, part.name, slot.field)) continue;
      const message = `${harness.name} withholds ${part.name} from ${slotLabel(slot)}, so it will not arrive. Use a variable of another name.`;
      yield { message, path: value.path, at: spanInFile(file.document, value, reference) };
    }
    for (const [key, value] of read.launch?.kind === 'local' ? read.launch.env : []) {
      if (!dropsEnvKey(harness, key)) continue;
      const message = `${harness.name} drops env.${key}. Remove it, or declare the server in mcpform.yaml with "delivery: launcher".`;
      yield { message, path: [...path, ...value.path], at: 'key' };
    }
  },
};
