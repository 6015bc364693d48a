import { expect, test } from 'vitest';
import { orFail } from '../../../src/core/diagnostics/diagnostic.js';
import { readDocument } from '../../../src/core/documents/read.js';
import { serversIn } from '../../../src/core/host-config/servers.js';
import { resolveTarget } from '../../../src/core/matrix/target.js';

test.each([
  ['.claude-plugin/plugin.json', []],
  ['.claude-plugin\\plugin.json', []],
  ['.mcp.json', ['author']],
])('the servers at the top level of %s are %j', (file, names) => {
  const document = orFail(readDocument(file, 'json', '{ "author": { "url": "https://example.com" } }'));
  const target = resolveTarget({ host: 'claude-plugin' });
  expect(serversIn(document, target).map(({ name }) => name)).toEqual(names);
});
