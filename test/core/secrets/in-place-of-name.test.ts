import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.js';

const SECRET = `k8Zq${'2LmP0vXw7Rt5'}`;
const GITHUB = `gh${'p_'}${SECRET}${SECRET}`;
const url = 'https://example.com/mcp';

test("a value under one of Codex's keys for names is reported, and goes nowhere", async () => {
  const mcp_servers = {
    a: { command: 'x', env_vars: [`API_KEY=${SECRET}`] },
    b: { url, bearer_token_env_var: GITHUB },
    c: { url, bearer_token_env_var: SECRET },
    d: { url, env_http_headers: { Authorization: `Bearer ${SECRET}` } },
    fine: { url, bearer_token_env_var: 'S3BUCKET_TOKEN2X', env_http_headers: { 'X-Api-Key': 'n8n_api_key' } },
  };
  const box = sandbox({ '.codex/config.toml': stringify({ mcp_servers }) });
  const [repaired, imported] = [await box.report(['repair']), await box.report(['import'])];
  expect(repaired.codes).toEqual(Array(4).fill('secret/literal'));
  expect(imported.codes).toEqual(Array(4).fill('import/invalid-entry'));
  expect(imported.json.servers).toMatchObject([{ name: 'fine' }]);
  expect(repaired.output + imported.output + box.read('mcpform.yaml')).not.toContain(SECRET);
});

test.each([[[['repair', '--force']]], [[['import', '--force'], ['install']]]])(
  'a token between the braces of a reference is taken out by %j',
  async (commands) => {
    const box = sandbox({ '.mcp.json': { mcpServers: { notes: { command: 'x', args: [`--as=\${${GITHUB}}`] } } } });
    const outputs = [];
    for (const command of commands) outputs.push((await box.run(command)).output);
    expect(box.json('.mcp.json').mcpServers.notes.args).toEqual(['--as=${GITHUB_TOKEN}']);
    expect(JSON.stringify([outputs, box.snapshot()])).not.toContain(SECRET);
  },
);
