import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { MATRIX } from '../../../src/core/matrix/target.js';
import { REPOSITORY } from '../../support/sandbox.js';

const names = MATRIX.flatMap(({ id, aliases, name }) => [id, name, ...aliases]).join('|');
const host = `['"\`](?:${names})(?::\\w+)?['"\`]`;
const COMPARISON = new RegExp(
  [
    `(?:[=!]==?|\\bcase)\\s*${host}`,
    `${host}\\s*[=!]=`,
    `\\.(?:includes|has|startsWith|endsWith|indexOf)\\(\\s*${host}`,
    `${host}[^\\]\\n]*\\]\\)?\\.(?:includes|has|some)\\(`,
  ].join('|'),
);

test.each([
  "harness.id === 'codex'",
  "'claude' !== host",
  "case 'vscode':",
  "id.startsWith('gemini')",
  "['zed', 'other'].includes(id)",
  "label == 'copilot:user'",
])('the search finds %s', (line) => {
  expect(line).toMatch(COMPARISON);
});

test("no source file compares anything with a host's name", () => {
  const files = fs
    .readdirSync(path.join(REPOSITORY, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'));
  const found = files.flatMap((file) => {
    const match = COMPARISON.exec(fs.readFileSync(path.join(REPOSITORY, 'src', file), 'utf8'));
    return match ? [`${file}: ${match[0]}`] : [];
  });
  expect(files.length).toBeGreaterThan(50);
  expect(found).toEqual([]);
});
