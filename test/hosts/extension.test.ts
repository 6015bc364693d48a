import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../support/sandbox.js';

const PREFIX = path.join(process.env.MCPFORM_HOSTS_DIR, 'vscode/server');
const NODE = path.join(PREFIX, 'bin/node');
const SLOW = { timeout: 60_000 };
const config = (value) => ({ mcpServers: { notes: { command: 'notes-mcp', env: { API_KEY: value } } } });

let box: ReturnType<typeof sandbox>;
let server: ChildProcess;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  box = sandbox({
    '.mcp.json': config('${env:NOTES_TOKEN}'),
    '.codex/config.toml': '[mcp_servers.notes]\ncommand = "notes-mcp"\nargs = ["${REGION}"]\n',
    '~/data/User/settings.json': { 'workbench.startupEditor': 'none', 'chat.disableAIFeatures': true },
  });
  const vsix = box.at('~/mcpform.vsix');
  const buildEnv = { ...box.env, PATH: process.env.PATH, npm_config_update_notifier: 'false' };
  execFileSync('npm', ['run', 'build:extension', '--', vsix], { cwd: REPOSITORY, env: buildEnv });

  const options = { cwd: box.home, env: { ...box.env, EXTENSIONS_GALLERY: '{}' } };
  const folders = ['--user-data-dir', box.at('~/data'), '--extensions-dir', box.at('~/extensions')];
  const codeServer = [path.join(PREFIX, 'share/code-server'), ...folders];
  execFileSync(NODE, [...codeServer, '--install-extension', vsix], options);
  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
  server = spawn(NODE, [...codeServer, ...quiet, '--auth', 'none', '--bind-addr', '127.0.0.1:0'], {
    ...options,
    detached: true,
  });
  const address = await new Promise((resolve, reject) => {
    let output = '';
    server.stdout.on('data', (chunk) => {
      output += chunk;
      const found = /listening on (http:\S+)\s/.exec(output);
      if (found) resolve(found[1]);
    });
    server.stderr.on('data', (chunk) => (output += chunk));
    server.on('exit', () => reject(new Error(output)));
  });
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', env: box.env });
  page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  page.setDefaultTimeout(SLOW.timeout);
  await page.goto(`${address}?folder=${encodeURIComponent(box.project)}`);
}, 240_000);

afterAll(async () => {
  await browser?.close();
  if (server?.exitCode !== null) return;
  process.kill(-server.pid);
  await once(server, 'exit');
});

const inExplorer = (name) => page.getByRole('treeitem').getByText(name, { exact: true }).first();
const squiggle = () => page.locator('.monaco-editor .squiggly-error').first();

async function screenshot(name) {
  const folder = process.env.MCPFORM_SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`) });
}

test('the installed extension carries its server and the licences', () => {
  const folder = fs.readdirSync(box.at('~/extensions')).find((name) => name.startsWith('mcpform.'));
  const notices = box.read(`~/extensions/${folder}/THIRD-PARTY-NOTICES.txt`);
  for (const name of ['vscode-languageclient', 'vscode-languageserver', 'yaml'])
    expect(notices).toContain(`\n${name} `);
  expect(box.read(`~/extensions/${folder}/LICENSE.txt`)).toContain('MIT');
});

test('VS Code shows a finding and a hover, and applies the quick fix', async () => {
  await inExplorer('.mcp.json').dblclick();
  await squiggle().waitFor();
  const { x, y, width, height } = await squiggle().boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  const hover = page.locator('.monaco-hover', { hasText: 'Evidence' });
  await hover.waitFor();
  expect(await hover.innerText()).toMatch(/mcpform\(placeholder\/.*Claude Code does not expand this spelling/s);
  await screenshot('hover');

  await page.mouse.click(x + width / 2, y + height / 2);
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').getByText('${NOTES_TOKEN}').waitFor();
  await screenshot('quick-fix');
  await page.keyboard.press('Enter');
  await squiggle().waitFor({ state: 'detached' });
  await page.keyboard.press('Control+s');
  await expect.poll(() => box.json('.mcp.json'), SLOW).toEqual(config('${NOTES_TOKEN}'));
}, 240_000);

test('a TOML file is checked, although VS Code has no such language', async () => {
  await inExplorer('.codex').click();
  await inExplorer('config.toml').dblclick();
  await page.locator('.view-line', { hasText: 'mcp_servers' }).waitFor();
  await squiggle().waitFor();
  await page.keyboard.press('F8');
  await expect.poll(() => page.locator('.marker-widget').innerText(), SLOW).toContain('Codex');
});
