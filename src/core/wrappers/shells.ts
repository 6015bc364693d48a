// Programs that only start another one: `cmd /c`, `sh -c` and `env`.
import { literal, plainText } from '../template/parts.js';
import { programName, splitWords, type Word } from './words.js';

export interface ShellCall {
  readonly kind: 'cmd' | 'shell' | 'env';
  /** The words after `/c` or `-c`, as they are written. */
  readonly script: readonly Word[];
  /** The command that it starts. Undefined if the script does more than that. */
  readonly command: readonly Word[] | undefined;
  /** The variables that it sets itself. Undefined if it may set any, as a profile does. */
  readonly sets: readonly string[] | undefined;
}

const SHELL = /^(?:(?:ba|z|da|k|a)?sh|fish)$/;
const SCRIPT_FLAG = /^-[a-z]{0,4}c[a-z]{0,4}$/;
const SETS_VARIABLES = /(?:^|[\s;&(])(?:source|eval|export|read|\.)\s/;
const ASSIGNMENT = /^\w+(?==)/;
const CMD_BUILT_IN = /^(?:call|cd|echo|for|if|pushd|set|start|type)$/i;

export const isShell = (word = ''): boolean => SHELL.test(programName(word));
export const isScriptFlag = (word = ''): boolean => SCRIPT_FLAG.test(word);
export const isCmd = (word = ''): boolean => programName(word) === 'cmd';

export function readShell([program, ...args]: readonly Word[]): ShellCall | undefined {
  if (isCmd(program?.text)) return readCmd(args);
  if (isShell(program?.text)) return readPosixShell(args);
  return programName(program?.text) === 'env' ? readEnv(args) : undefined;
}

function readCmd(args: readonly Word[]): ShellCall | undefined {
  const at = args.findIndex(({ text }) => !/^\/[dqs]$/i.test(text));
  if (!/^\/[ck]$/i.test(args[at]?.text ?? '')) return undefined;
  const script = args.slice(at + 1);
  const [first] = script;
  const words = first && script.length === 1 ? wordsIn(first) : script;
  const needsCmd = script.some(({ text }) => /[&|<>^]/.test(text)) || CMD_BUILT_IN.test(words?.[0]?.text ?? '');
  return { kind: 'cmd', script, command: needsCmd ? undefined : words, sets: [] };
}

function readPosixShell(args: readonly Word[]): ShellCall | undefined {
  const at = args.findIndex(({ text }) => !text.startsWith('-'));
  const script = args[at];
  const flags = args.slice(0, at).map(({ text }) => text);
  if (!script || !flags.some(isScriptFlag)) return undefined;
  const readsProfile = flags.some((flag) => /^(?:-[a-z]{0,8}[il][a-z]{0,8}|--login)$/.test(flag));
  const isUnknown = readsProfile || SETS_VARIABLES.test(script.text);
  const sets = isUnknown ? undefined : (script.text.match(/\b\w{1,256}(?==)/g) ?? []);
  const words = wordsIn(script);
  const start = words?.findIndex(({ text }) => text !== 'exec' && !ASSIGNMENT.test(text));
  return { kind: 'shell', script: [script], command: words?.slice(start), sets };
}

function readEnv(args: readonly Word[]): ShellCall | undefined {
  const at = args.findIndex(({ text }) => !ASSIGNMENT.test(text));
  // Its options, such as -i, take variables away.
  if (at === -1 || args[at]?.text.startsWith('-')) return undefined;
  const sets = args.slice(0, at).flatMap(({ text }) => ASSIGNMENT.exec(text) ?? []);
  return { kind: 'env', script: [], command: args.slice(at), sets };
}

/** Undefined unless the script is one command on one line. */
function wordsIn({ text, index }: Word): Word[] | undefined {
  if (text.trim().includes('\n')) return undefined;
  return splitWords(literal(text))?.map((word) => ({ text: plainText(word) ?? '', index }));
}
