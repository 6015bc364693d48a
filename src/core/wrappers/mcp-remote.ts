// mcp-remote, the bridge from stdio to a remote server.
import { programName, type Word } from './words.js';

export interface BridgeCall {
  readonly program: Word;
  readonly url: Word | undefined;
  /** The words in which it fills in `${NAME}` from its own environment. */
  readonly expanded: readonly Word[];
}

const EXPANDED_OPTION = /^--(?:header|static-oauth-client-(?:info|metadata))(?==|$)/;

export const BRIDGE_PACKAGE = /^mcp-remote(?:@|$)/;

/** Its reference to a variable. The group is the name. */
export const BRIDGE_REFERENCE = /\$\{([A-Za-z_]\w{0,255})\}/g;

/** It is found behind any program, since people start it in many ways. */
export function readBridge(words: readonly Word[]): BridgeCall | undefined {
  const at = words.findIndex(({ text }) => isBridge(text));
  const program = words[at];
  if (!program) return undefined;
  const args = words.slice(at + 1);
  const expanded = args.filter(({ text }, index) => {
    const previous = args[index - 1]?.text;
    const isValue = previous !== undefined && EXPANDED_OPTION.exec(previous)?.[0] === previous;
    return isValue || (EXPANDED_OPTION.test(text) && text.includes('='));
  });
  return { program, url: args.find(({ text }) => /^https?:/i.test(text)), expanded };
}

function isBridge(word: string): boolean {
  return word.includes('mcp-remote') && !word.includes('://') && BRIDGE_PACKAGE.test(programName(word));
}
