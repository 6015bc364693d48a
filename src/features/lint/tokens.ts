import { MATRIX, targetsOf } from '../../core/matrix/target.js';
import { PATH_TOKENS, type PathToken } from '../../core/template/parts.js';

export interface Token {
  /** The manifest's name for it, if it has one. */
  readonly meaning: PathToken | undefined;
  /** The name of the plugin format that has it, if no ordinary host does. */
  readonly onlyIn: string | undefined;
}

/** The names that some host, or the manifest, gives a meaning of its own: `workspaceFolder`, `CLAUDE_PLUGIN_ROOT`. */
export const TOKENS: ReadonlyMap<string, Token> = collectTokens();

function collectTokens(): Map<string, Token> {
  const table = new Map<string, Token>(PATH_TOKENS.map((meaning) => [meaning, { meaning, onlyIn: undefined }]));
  const pluginsLast = MATRIX.toSorted((a, b) => Number(a.plugin) - Number(b.plugin));
  for (const { harness, facts } of pluginsLast.flatMap(targetsOf)) {
    const add = (spelling: string | undefined, meaning?: PathToken): void => {
      const name = /^\$\{(\w+)\}$/.exec(spelling ?? '')?.[1];
      if (name && !table.has(name)) table.set(name, { meaning, onlyIn: harness.plugin ? harness.name : undefined });
    };
    for (const meaning of PATH_TOKENS) add(facts.tokens[meaning], meaning);
    for (const spelling of facts.otherTokens) add(spelling);
  }
  return table;
}
