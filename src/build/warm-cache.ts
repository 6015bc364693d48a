import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const COMMANDS = [
  ['install', '--target', 'claude-code,codex,cursor,gemini,opencode,vscode'],
  ['install'],
  ['status'],
  ['lint'],
];

/** Builds the code cache from the commands that people run most, on the example, in a scratch folder and home. */
export function warmCache(): void {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'mcpform-build-'));
  const env = {
    PATH: process.env.PATH,
    HOME: scratch,
    USERPROFILE: scratch,
    TMPDIR: scratch,
    XDG_RUNTIME_DIR: scratch,
  };
  try {
    fs.copyFileSync('docs/example/mcpform.yaml', path.join(scratch, 'mcpform.yaml'));
    for (const command of COMMANDS) {
      const args = [path.resolve('.build/warm-up.mjs'), path.resolve('dist'), ...command];
      execFileSync(process.execPath, args, { cwd: scratch, env, encoding: 'utf8' });
    }
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
