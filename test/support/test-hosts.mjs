// `npm run test:hosts [-- --install-only | FILTER…]`: installs the pinned hosts unless they are there, and runs test/hosts.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const folder = process.env.MCPFORM_HOSTS_DIR || path.join(os.tmpdir(), 'mcpform-hosts');
const prefix = path.join(folder, 'cli');
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const packages = readJson('src/core/matrix/harnesses.generated.json').flatMap(({ driver }) => driver?.package ?? []);

function run(command, args) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, MCPFORM_HOSTS_DIR: folder } });
  if (status !== 0) process.exit(status ?? 1);
}

const missing = packages.filter(({ name, version }) => {
  const file = path.join(prefix, 'node_modules', name, 'package.json');
  return !fs.existsSync(file) || readJson(file).version !== version;
});
if (missing.length > 0) {
  fs.mkdirSync(prefix, { recursive: true });
  const pinned = packages.map(({ name, version }) => `${name}@${version}`);
  run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--save-exact', '--no-audit', '--no-fund', ...pinned]);
}

const filters = process.argv.slice(2);
if (!filters.includes('--install-only')) {
  const files = filters.length > 0 ? filters : ['test/hosts'];
  run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--no-file-parallelism', ...files]);
}
