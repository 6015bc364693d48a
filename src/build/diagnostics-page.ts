import { AUTHOR_KINDS } from '../features/lint/author-files.js';
import { CONFIG_RULES } from '../features/lint/config-rules.js';
import type { RuleInfo } from '../features/lint/rule.js';

const INTRODUCTION = `# Diagnostics

<!-- Generated from src/features/lint/rules by "npm run generate". -->

The rules of [\`mcpform lint\`](lint.md), each with its usual severity. Codes are stable. The examples run as tests.
A file that does not parse gets \`syntax/invalid\`. The manifest also gets the \`manifest/…\` and \`delivery/…\` findings
that \`install\` would give.`;

export function diagnosticsPage(): string {
  const groups = [{ title: 'Host configs and the manifest', rules: CONFIG_RULES }, ...AUTHOR_KINDS];
  const sections = groups.flatMap(({ title, rules }) => {
    const sorted = (rules as readonly RuleInfo[]).toSorted((a, b) => (a.code < b.code ? -1 : 1));
    const table = ['| Code | Severity | Finding |', '|---|---|---|', ...sorted.map(row)].join('\n');
    return [`## ${title}`, table, ...sorted.flatMap(section)];
  });
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

function row({ code, severity, explanation }: RuleInfo): string {
  const summary = explanation.replace(/(?<=\.) .*/s, '').replaceAll('|', '\\|');
  return `| [\`${code}\`](#${code.replace('/', '')}) | ${severity} | ${summary} |`;
}

function section({ code, explanation, example: { file, bad, good, beside = {} } }: RuleInfo): string[] {
  const given = Object.entries(beside).flatMap(([name, text]) => [`With this \`${name}\`:`, block(name, text)]);
  return [
    `### ${code}`,
    explanation,
    ...given,
    `Reported, in \`${file}\`:`,
    block(file, bad),
    'Instead:',
    block(file, good),
  ];
}

function block(file: string, text: string): string {
  const language = /\.(toml|yaml)$/.exec(file)?.[1] ?? 'jsonc';
  return `\`\`\`${language}\n${text.replace('\uFEFF', '<U+FEFF>')}\n\`\`\``;
}
