import { closest } from '../diagnostics/suggest.js';

/** What people bring along from hosts' files, by the manifest's key for the same thing. */
const OTHER_SPELLINGS: Readonly<Record<string, readonly string[]>> = {
  servers: ['mcpServers', 'mcp_servers', 'mcp-servers', 'context_servers', 'mcp'],
  targets: ['hosts', 'clients', 'harnesses'],
  variables: ['inputs', 'vars', 'secrets', 'userConfig'],
  command: ['cmd'],
  args: ['arguments'],
  env: ['environment', 'env_vars', 'envs'],
  cwd: ['workingDirectory', 'working_directory', 'workdir'],
  url: ['serverUrl', 'httpUrl', 'uri', 'endpoint'],
  transport: ['type', 'transportType'],
  headers: ['http_headers', 'env_http_headers', 'bearer_token_env_var'],
  auth: ['oauth'],
  enabled: ['disabled'],
  timeout: ['tool_timeout_sec', 'timeoutMs'],
  secret: ['password', 'sensitive', 'isSecret'],
  from: ['source'],
  path: ['file'],
  run: ['command'],
};

export function unknownKeyMessage(key: string, known: readonly string[]): string {
  return `Unknown key "${key}". ${advice(key, known)}`;
}

function advice(key: string, known: readonly string[]): string {
  const meant = known.find((each) => OTHER_SPELLINGS[each]?.includes(key)) ?? closest(key, known);
  if (meant === 'transport') return 'Did you mean "transport"? A server with a "command" needs none.';
  if (meant) return `Did you mean "${meant}"?`;
  if (known.includes('from') && (key === 'default' || key === 'value'))
    return 'Write a default where the variable is used, as ${NAME:-text}.';
  if (known.includes('env') && key === 'envFile') return 'Declare each variable under "variables" with "from: file".';
  const extra = known.includes('extra') ? ` A host's own key goes under "extra: { HOST: { … } }".` : '';
  return `The keys here are ${known.filter((each) => each !== '$schema').join(', ')}.${extra}`;
}
