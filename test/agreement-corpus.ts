// Made-up configs for agreement.test.ts. Each case gives every credential with the one name that it must get.

const GITHUB = `gh${'p_'}Zx81Qm4Lp0Vt7Rb2Nc9Kd5Hf3Jw6Ys1Ea8Ug`;
const ANTHROPIC = `sk${'-ant-'}api03-Hf3Jw6Ys1Ea8UgZx81Qm4Lp0`;
const [ONE, TWO] = ['k8Zq2LmP0vXw7Rt5', 'p3Yd9NcB4sHj6Fa1'];

const json = (rootKey) => (servers) => `${JSON.stringify({ [rootKey]: servers }, null, 2)}\n`;
const mcpServers = json('mcpServers');
const withEnv = (env) => ({ command: 'node', env });
const withArgs = (...args) => ({ command: 'node', args });
const script = (text) => ({ command: 'sh', args: ['-c', text] });
const remote = (headers, url = 'https://mcp.example.test/mcp') => ({ type: 'http', url, headers });

const claude = (servers) => ({ '.mcp.json': mcpServers(servers) });
const cursor = (servers) => ({ '.cursor/mcp.json': mcpServers(servers) });
const gemini = (servers) => ({ '.gemini/settings.json': mcpServers(servers) });
const copilot = (servers) => ({ '.github/mcp.json': mcpServers(servers) });
const vscode = (servers) => ({ '.vscode/mcp.json': json('servers')(servers) });
const opencode = (servers) => ({ 'opencode.json': json('mcp')(servers) });
const codex = (body) => ({ '.codex/config.toml': `[mcp_servers.shop]\ncommand = "node"\n${body}\n` });
const manifest = (targets, servers = '') => ({ 'mcpform.yaml': `version: 1\ntargets: [${targets}]\n${servers}` });

/** Who reads each file, for the web page, which sees no path. */
export const HOSTS = {
  '.mcp.json': 'claude-code',
  '.claude/settings.json': 'claude-code',
  '.cursor/mcp.json': 'cursor',
  '.gemini/settings.json': 'gemini',
  '.github/mcp.json': 'copilot',
  '.vscode/mcp.json': 'vscode',
  'opencode.json': 'opencode',
  '.codex/config.toml': 'codex',
};

/** [title, files, the variables in the order of their findings, each with its value] */
export const CASES = [
  [
    'a $ that the host does not expand',
    claude({ shop: withEnv({ DB_PASSWORD: 'plum-$OTTER-x' }) }),
    [['DB_PASSWORD', 'plum-$OTTER-x']],
  ],
  [
    'a password that starts with $',
    cursor({ shop: withEnv({ DB_PASSWORD: '$OTTER.plum' }) }),
    [['DB_PASSWORD', '$OTTER.plum']],
  ],
  [
    '% in a password',
    vscode({ shop: withEnv({ DB_PASSWORD: 'x9k:%OTTER%:7Zp' }) }),
    [['DB_PASSWORD', 'x9k:%OTTER%:7Zp']],
  ],
  ['$ in a token', claude({ shop: withEnv({ API_KEY: 'k8Zq-$OTTER-7Rt5' }) }), [['API_KEY', 'k8Zq-$OTTER-7Rt5']]],
  ['$ after a flag', claude({ shop: withArgs('--password', 'plum-$OTTER-x') }), [['SHOP_PASSWORD', 'plum-$OTTER-x']]],
  ['$ in a URL', claude({ shop: withArgs('postgres://app:$OTTER.plum@db/shop') }), [['SHOP_PASSWORD', '$OTTER.plum']]],
  ['$ in a default', claude({ shop: withEnv({ DB_PASSWORD: '${PW:-plum-$OTTER-x}' }) }), [['PW', 'plum-$OTTER-x']]],
  ['$ in TOML', codex('env = { DB_PASSWORD = "plum-$OTTER-x" }'), [['DB_PASSWORD', 'plum-$OTTER-x']]],
  [
    '$ between single quotes in a script',
    claude({ shop: script("shop --password 'plum-$OTTER-x'") }),
    [['SHOP_PASSWORD', 'plum-$OTTER-x']],
  ],
  [
    '$ in the middle of a generated password',
    gemini({ shop: withEnv({ DB_PASSWORD: 'Xy7$kLm9pQ' }) }),
    [['DB_PASSWORD', 'Xy7$kLm9pQ']],
  ],
  [
    '$ in the manifest',
    manifest('cursor', 'servers:\n  shop:\n    command: node\n    env:\n      DB_PASSWORD: plum-$OTTER-x\n'),
    [['DB_PASSWORD', 'plum-$OTTER-x']],
  ],
  ['a $ that the host expands', gemini({ shop: withEnv({ DB_PASSWORD: 'plum-$OTTER-x', API_KEY: 'plum$OTTER' }) }), []],
  ['a $ that a shell expands', claude({ shop: script('shop --password plum-$OTTER-x') }), []],
  [
    'a % that cmd expands',
    claude({ shop: { command: 'cmd', args: ['/c', 'shop', '--password', 'plum-%OTTER%-x'] } }),
    [],
  ],
  [
    'slips',
    claude({
      shop: withEnv({ API_KEY: '$TOKEN', DB_PASSWORD: '${env:X}', AUTH_TOKEN: 'Bearer $TOKEN', PASSWORD: '%SECRET%' }),
    }),
    [],
  ],
  [
    'a password in a URL argument',
    claude({ shop: withArgs('postgres://app:plum-otter-42@db/shop') }),
    [['SHOP_PASSWORD', 'plum-otter-42']],
  ],
  [
    'a URL argument that needs the launcher',
    codex('args = ["postgres://app:plum-otter-42@db/shop"]'),
    [['SHOP_PASSWORD', 'plum-otter-42']],
  ],
  [
    'a command that is a list',
    opencode({ shop: { type: 'local', command: ['node', '--api-key', ONE] } }),
    [['SHOP_API_KEY', ONE]],
  ],
  ['a key in lower case', claude({ shop: withEnv({ apiKey: ONE }) }), [['apiKey', ONE]]],
  ['a header', vscode({ shop: remote({ Authorization: `Bearer ${ONE}` }) }), [['SHOP_TOKEN', ONE]]],
  [
    'two values under one key',
    claude({ notes: withEnv({ API_KEY: ONE }), shop: withEnv({ API_KEY: TWO }) }),
    [
      ['API_KEY', ONE],
      ['SHOP_API_KEY', TWO],
    ],
  ],
  [
    'two values in two files',
    { ...claude({ notes: withEnv({ API_KEY: ONE }) }), ...cursor({ shop: withEnv({ API_KEY: TWO }) }) },
    [
      ['API_KEY', ONE],
      ['SHOP_API_KEY', TWO],
    ],
  ],
  [
    'one value, also where nothing gives it away',
    claude({ notes: withEnv({ API_KEY: ONE }), shop: withArgs(ONE) }),
    [
      ['API_KEY', ONE],
      ['API_KEY', ONE],
    ],
  ],
  [
    'a name that another server uses',
    claude({ notes: withEnv({ KEY: '${env:API_KEY}' }), shop: withEnv({ API_KEY: ONE }) }),
    [['SHOP_API_KEY', ONE]],
  ],
  [
    'the name that the server has in another file',
    { ...claude({ shop: withEnv({ API_KEY: ONE }) }), ...cursor({ shop: withEnv({ API_KEY: '${env:STORE_KEY}' }) }) },
    [['STORE_KEY', ONE]],
  ],
  [
    'a name that the host withholds',
    copilot({ hub: withEnv({ GITHUB_TOKEN: GITHUB }) }),
    [['HUB_GITHUB_TOKEN', GITHUB]],
  ],
  [
    'a name that is withheld from headers',
    claude({ shop: remote({ 'X-Key': ANTHROPIC }) }),
    [['SHOP_ANTHROPIC_API_KEY', ANTHROPIC]],
  ],
  [
    'a bridge that becomes headers',
    claude({
      shop: { command: 'npx', args: ['mcp-remote', 'https://mcp.example.test/mcp', '--header', `X-Key: ${ANTHROPIC}`] },
    }),
    [['SHOP_ANTHROPIC_API_KEY', ANTHROPIC]],
  ],
  ['a withheld beginning', claude({ otel: withEnv({ OTEL_TOKEN: ONE }) }), [['MCP_OTEL_TOKEN', ONE]]],
  [
    'a name that another target withholds',
    { ...manifest('cursor, copilot'), ...cursor({ hub: withEnv({ GITHUB_TOKEN: GITHUB }) }) },
    [['HUB_GITHUB_TOKEN', GITHUB]],
  ],
  [
    'a file that no host loads',
    { '.claude/settings.json': mcpServers({ hub: withEnv({ GITHUB_TOKEN: GITHUB }) }) },
    [['GITHUB_TOKEN', GITHUB]],
  ],
];
