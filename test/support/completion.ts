/** A line as typed, and what must and must not be offered for its last word, in a project that holds `some.json`. */
export const COMPLETIONS = [
  ['mcpform sea', 'search', 'completion'],
  ['mcpform search --', '--limit', '--version'],
  ['mcpform completion ', 'fish', 'some.json'],
];
