import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';

test.each(['LOG_TOKENS', 'LOG_STREAM'])('%s does not make the YAML parser print the manifest', async (name) => {
  const box = sandbox({
    'mcpform.yaml': 'version: 1\ntargets: [claude-code]\nservers:\n  notes:\n    command: notes-mcp\n',
  });
  expect((await box.spawn(['lint'], { env: { [name]: '1' } })).output).toBe((await box.spawn(['lint'])).output);
});
