import type { AST } from 'toml-eslint-parser';
import type { Step } from './outline.js';
import { keyName } from './read-toml.js';

/** The statements that make up one value. TOML may spread a table over the whole file. */
export interface Definition {
  readonly children: Map<Step, Definition>;
  /** The headers of this table and of those inside it. */
  readonly tables: AST.TOMLTable[];
  /** The pairs whose key names this value, with the part of the key that does. */
  readonly pairs: { readonly pair: AST.TOMLKeyValue; readonly key: AST.HasLocs }[];
  /** This table's own header. */
  header?: AST.TOMLTable;
  /** Set when the value is written as `key = value`. */
  inline?: AST.TOMLContentNode;
}

export function definitionsOf(statements: readonly (AST.TOMLKeyValue | AST.TOMLTable)[]): Definition {
  const root = emptyDefinition();
  for (const statement of statements) {
    if (statement.type === 'TOMLKeyValue') {
      addPair(root, statement);
      continue;
    }
    let table = root;
    for (const step of statement.resolvedKey) {
      table = enter(table, step);
      table.tables.push(statement);
    }
    table.header = statement;
    for (const pair of statement.body) addPair(table, pair);
  }
  return root;
}

function emptyDefinition(): Definition {
  return { children: new Map(), tables: [], pairs: [] };
}

function enter(parent: Definition, step: Step): Definition {
  const child = parent.children.get(step) ?? emptyDefinition();
  parent.children.set(step, child);
  return child;
}

function addPair(table: Definition, pair: AST.TOMLKeyValue): void {
  let definition = table;
  for (const key of pair.key.keys) {
    definition = enter(definition, keyName(key));
    definition.pairs.push({ pair, key });
  }
  definition.inline = pair.value;
}
