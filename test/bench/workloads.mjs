// Each contender is { files, args, check }: what a fresh folder holds, what Node runs in it, and a file that must then exist.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(REPOSITORY, 'dist/mcpform.cjs');

/** Three in five are local and two remote. Four in five refer to a variable. */
function servers(count) {
  const kinds = [
    (n) => ({
      command: 'npx',
      args: ['-y', `@example/notes-${n}`],
      env: { NOTES_TOKEN: '${NOTES_TOKEN}', LOG: 'debug' },
    }),
    (n) => ({ url: `https://mcp.example.test/${n}`, headers: { Authorization: 'Bearer ${TRACKER_TOKEN}' } }),
    (n) => ({ command: 'uvx', args: [`search-${n}`, '--quiet'], env: { API_KEY: '${SEARCH_TOKEN}' } }),
    (n) => ({ url: `https://docs.example.test/${n}/mcp`, headers: { 'X-Key': '${TRACKER_TOKEN}' } }),
    (n) => ({ command: 'node', args: [`tools/server-${n}.js`] }),
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`server-${n}`, kinds[n % kinds.length](n)]));
}

const manifest = (targets, count) => toYaml({ version: 1, targets, servers: servers(count) });

export const bare = { files: {}, args: ['-e', '0'] };

const FIVE_HOSTS = ['claude-code', 'cursor', 'codex', 'gemini', 'opencode'];

export const install = (count) => ({
  files: { 'project/mcpform.yaml': manifest(FIVE_HOSTS, count) },
  args: [CLI, 'install'],
  check: 'project/opencode.json',
});

export const rulerApply = (program, count) => ({
  files: {
    'project/.ruler/ruler.toml': toToml({ mcp_servers: servers(count) }),
    'project/.ruler/AGENTS.md': '# Rules\n',
  },
  args: [program, 'apply', '--agents', 'claude,cursor,codex,gemini-cli,opencode'],
  check: 'project/opencode.json',
});

export const launcher = { files: {}, args: [CLI, 'run', '--env', 'API_KEY={{NOTES_TOKEN}}', '--', 'true'] };

export const lint = {
  files: { 'project/.mcp.json': JSON.stringify({ mcpServers: { notes: servers(1)['server-0'] } }, null, 2) },
  args: [CLI, 'lint', '.mcp.json'],
};

/** A state file of about 60 MB, as Claude Code's grows with each project's history. */
export function largeStateFile() {
  const history = Array.from({ length: 20 }, (_, n) => ({
    display: `prompt ${n} ${'lorem ipsum '.repeat(20)}`,
    pasted: {},
  }));
  const projects = Object.fromEntries(Array.from({ length: 9400 }, (_, n) => [`/srv/project-${n}`, { history }]));
  const files = {
    'home/.claude.json': JSON.stringify({ numStartups: 1, projects, mcpServers: {} }, null, 2),
    'project/mcpform.yaml': manifest(['claude-code:user'], 1),
  };
  const heap = '--max-old-space-size=512';
  return {
    parse: { files, args: [heap, '-e', "JSON.parse(fs.readFileSync('../home/.claude.json', 'utf8'))"] },
    install: { files, args: [heap, CLI, 'install'], check: 'home/.local/state/mcpform/state.json' },
  };
}

/** What an editor has open. */
export function openFiles(count) {
  const typed = Object.entries(servers(count)).map(([name, each]) => [
    name,
    each.url ? { type: 'http', ...each } : each,
  ]);
  return [
    { name: '.mcp.json', text: JSON.stringify({ mcpServers: Object.fromEntries(typed) }, null, 2) },
    { name: 'mcpform.yaml', text: manifest(FIVE_HOSTS, count) },
  ];
}
