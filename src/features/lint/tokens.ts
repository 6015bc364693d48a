import type { Matrix } from '../../core/matrix/schema.js';
import { targetsOf } from '../../core/matrix/target.js';
import { PATH_TOKENS, type PathToken } from '../../core/template/parts.js';

export interface Token {
  /** The manifest's name for it, if it has one. */
  readonly meaning: PathToken | undefined;
  /** The name of the plugin format that has it, if no ordinary host does. */
  readonly onlyIn: string | undefined;
}

const tables = new WeakMap<Matrix, ReadonlyMap<string, Token>>();

/** The names that some host, or the manifest, gives a meaning of its own: `workspaceFolder`, `CLAUDE_PLUGIN_ROOT`. */
export function tokensOf(matrix: Matrix): ReadonlyMap<string, Token> {
  const known = tables.get(matrix);
  if (known) return known;
  const table = new Map<string, Token>(PATH_TOKENS.map((meaning) => [meaning, { meaning, onlyIn: undefined }]));
  const pluginsLast = matrix.toSorted((a, b) => Number(a.plugin) - Number(b.plugin));
  for (const { harness, facts } of pluginsLast.flatMap(targetsOf)) {
    const add = (spelling: string | undefined, meaning?: PathToken): void => {
      const name = /^\$\{(\w+)\}$/.exec(spelling ?? '')?.[1];
      if (name && !table.has(name)) table.set(name, { meaning, onlyIn: harness.plugin ? harness.name : undefined });
    };
    for (const meaning of PATH_TOKENS) add(facts.tokens[meaning], meaning);
    for (const spelling of facts.otherTokens) add(spelling);
  }
  tables.set(matrix, table);
  return table;
}
