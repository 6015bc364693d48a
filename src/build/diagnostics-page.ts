import { CODES, type Code, isCode } from '../core/diagnostics/codes.js';
import { groupBy } from '../core/utilities.js';
import { allRules } from '../features/lint/all-rules.js';
import type { RuleInfo } from '../features/lint/rule.js';
import { fence, table } from './markdown.js';

const INTRODUCTION = `# Diagnostics

<!-- Made from src/core/diagnostics/codes.ts and lint's rules by "npm run generate". -->

This page lists every code that mcpform can report. Codes are stable, and the wording of messages may change. Where a
code has several severities, the usual one comes first. When [\`lint\`](lint.md) has to guess a file's host, an error that
depends on the host becomes a warning. A linked code is a rule of \`lint\`, and its example runs as a test.`;

export function diagnosticsPage(): string {
  const rules = allRules().toSorted((a, b) => (a.code < b.code ? -1 : 1));
  const families = groupBy(Object.keys(CODES).filter(isCode), (code) => code.replace(/\/.*/, ''));
  const tables = [...families].flatMap(([family, codes]) => [
    `## ${family}`,
    table(
      ['Code', 'Severity', 'Meaning'],
      codes.map((code) => row(code, rules)),
    ),
  ]);
  return `${[INTRODUCTION, ...tables, '## Examples', ...rules.flatMap(section)].join('\n\n')}\n`;
}

function row(code: Code, rules: readonly RuleInfo[]): string[] {
  const [severities, explanation] = CODES[code];
  const hasExample = rules.some((rule) => rule.code === code);
  return [hasExample ? `[\`${code}\`](#${code.replace('/', '')})` : `\`${code}\``, severities.join(', '), explanation];
}

function section({ code, example: { file, bad, good, beside = {} } }: RuleInfo): string[] {
  const given = Object.entries(beside).flatMap(([name, text]) => [`With this \`${name}\`:`, block(name, text)]);
  return [`### ${code}`, ...given, `Reported, in \`${file}\`:`, block(file, bad), 'Instead:', block(file, good)];
}

function block(file: string, text: string): string {
  const language = /\.(toml|yaml)$/.exec(file)?.[1] ?? 'jsonc';
  return fence(language, text.replace('\uFEFF', '<U+FEFF>'));
}
