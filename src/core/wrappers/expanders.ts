// What well-known programs do with their arguments.

/** `C:\Tools\Docker.exe` gives `docker`. */
export function programName(command: string): string {
  const name = command.slice(Math.max(command.lastIndexOf('/'), command.lastIndexOf('\\')) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, '');
}

/** A program that expands references in some of its own arguments. */
export type Expander = 'shell' | 'powershell' | 'cmd' | 'mcp-remote' | 'script';

/** An interpreter, and the flag after which it takes a program's text. */
const INLINE_SCRIPT = /^(?:(?:node|bun) (?:-[ep]|--eval|--print)|deno eval|python[\d.]{0,5} -c)$/;
const SHELL = /^(?:(?:ba|z|da|k|a)?sh|fish)$/;

/** For each word of a command line, the program that will expand it, if any. */
export function expandersOf(words: readonly string[]): (Expander | undefined)[] {
  let rest: Expander | undefined;
  let [inShell, inBridge, scriptIsNext] = [false, false, false];
  return words.map((word, index) => {
    if (scriptIsNext && !word.startsWith('-')) {
      [inShell, scriptIsNext] = [false, false];
      return 'shell';
    }
    if (inBridge && (words[index - 1] === '--header' || word.startsWith('--header='))) return 'mcp-remote';
    if (index > 1 && INLINE_SCRIPT.test(`${programName(words[index - 2] ?? '')} ${words[index - 1]}`)) return 'script';
    const expander = rest;
    const program = programName(word);
    if (inShell && /^-[a-z]{0,4}c[a-z]{0,4}$/.test(word)) scriptIsNext = true;
    else if (SHELL.test(program)) inShell = true;
    else if (/^mcp-remote(?:@|$)/.test(program)) inBridge = true;
    else if (program === 'powershell' || program === 'pwsh') rest = 'powershell';
    else if (index === 0 && program === 'cmd') rest = 'cmd';
    else if (index === 0 && (program === 'ssh' || program === 'wsl')) rest = 'shell';
    return expander;
  });
}
