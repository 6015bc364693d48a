/** A line as typed, and what must and must not be offered for its last word, in a project that holds `some.json`. */
export const COMPLETIONS = [
  ['mcpform sea', 'search', 'completion'],
  ['mcpform search --', '--limit', '--version'],
  ['mcpform completion ', 'fish', 'some.json'],
  ['mcpform install --target c', 'codex', 'vscode'],
  ['mcpform install --target=cu', 'cursor', 'codex'],
  ['mcpform install -t claude-code:u', 'claude-code:user', 'local'],
  ['mcpform install --target codex --dr', '--dry-run', '--force'],
  ['mcpform matrix vs', 'vscode', 'codex'],
  ['mcpform secret set NAME --store ', 'keychain', 'some.json'],
  ['mcpform add notes --from s', 'some.json', 'search'],
  ['mcpform add notes -- node s', 'some.json', 'search'],
];
