import { explanationOf, isCode, usualSeverity } from '../../core/diagnostics/codes.js';
import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** A SARIF 2.1.0 log. It holds no snippets and no fixes, since either could repeat a secret. */
export function toSarif(diagnostics: readonly Diagnostic[], version: string): object {
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  const rules = codes.map(describeRule);
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: LEVELS[diagnostic.severity],
    message: { text: asPlainText(diagnostic.message) },
    locations: locationsOf(diagnostic),
  }));
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'mcpform', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
}

/** In a SARIF message, single braces mark an argument, and `[text](address)` is a link. */
function asPlainText(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (');
}

function describeRule(id: string): object {
  if (!isCode(id)) return { id };
  const text = asPlainText(explanationOf(id));
  return {
    id,
    shortDescription: { text: text.replace(/(?<=\.) .*/s, '') },
    fullDescription: { text },
    help: { text },
    defaultConfiguration: { level: LEVELS[usualSeverity(id)] },
  };
}

function locationsOf({ file, line, column, endLine, endColumn, path }: Diagnostic): object[] {
  if (file === undefined) return [];
  const region = { startLine: line ?? 1, startColumn: column, endLine, endColumn };
  const physicalLocation = { artifactLocation: { uri: toUri(file) }, region };
  return [{ physicalLocation, ...(path && { logicalLocations: [{ fullyQualifiedName: path }] }) }];
}

function toUri(file: string): string {
  const drive = /^[A-Za-z]:(?=[/\\])/.exec(file)?.[0] ?? '';
  const encoded = file.slice(drive.length).split(/[/\\]/).map(encodeURIComponent).join('/');
  if (drive) return `file:///${drive}${encoded}`;
  return encoded.startsWith('/') ? `file://${encoded}` : encoded;
}
