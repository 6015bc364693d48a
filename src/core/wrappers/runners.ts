// `npx`, `uvx` and the other programs that fetch a package and run it.
import { programName, type Word } from './words.js';

export interface RunnerCall {
  readonly registry: string;
  /** With its version, if one is given. Undefined if an unknown option hides where it is. */
  readonly package: Word | undefined;
  /** An option names the package, and a later word the program. */
  readonly byOption: boolean;
}

/** By where the package comes from. `python -m` fetches nothing, but names its program in the same way. */
const RUNNERS = Object.entries({
  npm: ['npx', 'bunx', 'pnpx', 'pnpm dlx', 'yarn dlx', 'npm exec'],
  pypi: ['uvx', 'pipx run', 'uv tool run', 'python -m', 'python3 -m'],
  nuget: ['dnx'],
}).flatMap(([registry, lines]) => lines.map((line) => ({ registry, words: line.split(' ') })));
const SWITCH = /^(?:-y|--yes|-q|--quiet|--bun)$/;
const PACKAGE_OPTION = /^(?:-p|--package|--from|--spec)$/;

/** A runner, or a language's runtime. */
export function isRunner(command: string): boolean {
  const program = programName(command);
  return (
    /^(?:node|bun|deno|python[\d.]*|java|dotnet)$/.test(program) || RUNNERS.some(({ words }) => words[0] === program)
  );
}

export function readRunner([program, ...args]: readonly Word[]): RunnerCall | undefined {
  const name = programName(program?.text);
  const runner = RUNNERS.find(
    ({ words: [first, ...rest] }) => first === name && rest.every((text, at) => args[at]?.text === text),
  );
  if (!runner) return undefined;
  const [first, second] = args.slice(runner.words.length - 1).filter(({ text }) => !SWITCH.test(text));
  const byOption = PACKAGE_OPTION.test(first?.text ?? '');
  const named = byOption ? second : first;
  return { registry: runner.registry, package: named?.text.startsWith('-') ? undefined : named, byOption };
}
