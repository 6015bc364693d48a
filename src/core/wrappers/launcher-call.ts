/** The arguments after `run`, if these words (a command and its arguments) start mcpform's launcher. */
export function launcherArguments(words: readonly string[]): string[] | undefined {
  const [command = '', first = '', second] = words;
  if (first === 'run' && /(?:^|[/\\])mcpform(?:\.cmd|\.cjs)?$/.test(command)) return words.slice(2);
  return second === 'run' && /[/\\]\.?mcpform[/\\]launcher\.cjs$/.test(first) ? words.slice(3) : undefined;
}
