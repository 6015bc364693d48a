// Installs the example manifest in a scratch folder with a scratch home, and shows what was written.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'mcpform-demo-'));
const [project, home] = ['project', 'home'].map((name) => path.join(scratch, name));
for (const folder of [project, home]) fs.mkdirSync(folder);
fs.copyFileSync(path.join(here, 'mcpform.yaml'), path.join(project, 'mcpform.yaml'));

const cli = path.join(here, '../../dist/mcpform.cjs');
// As after a global install, where entries that call the launcher find it.
if (process.platform !== 'win32') fs.symlinkSync(cli, path.join(scratch, 'mcpform'));
const PATH = `${process.env.PATH}${path.delimiter}${scratch}`;
const env = { PATH, HOME: home, USERPROFILE: home, TMPDIR: scratch, XDG_RUNTIME_DIR: scratch };
console.log('$ mcpform install');
const { status } = spawnSync(process.execPath, [cli, 'install'], { cwd: project, env, stdio: 'inherit' });
for (const file of status === 0 ? ['.mcp.json', '.codex/config.toml'] : []) {
  console.log(`\n$ cat ${file}\n${fs.readFileSync(path.join(project, file), 'utf8').trimEnd()}`);
}
console.log(`\nEverything is in ${scratch}.`);
process.exitCode = status;
