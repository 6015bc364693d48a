// Runs before every test file, so that nothing a test starts can reach the real home or a host's variables.

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach } from 'vitest';
import { expectNoRunningCommand } from './in-process.js';

const temporaryFolder = tmpdir();
const scratch = realpathSync(mkdtempSync(join(temporaryFolder, 'mcpform-test-')));
const kept = /^(PATH|CI|NODE_ENV|VITEST.*|MCPFORM_.*)$/;
for (const name of Object.keys(process.env)) if (!kept.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: scratch, TMPDIR: scratch, XDG_RUNTIME_DIR: scratch });

afterEach(expectNoRunningCommand);
afterAll(() => {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  // The next file may run in this process.
  process.env.TMPDIR = temporaryFolder;
});
