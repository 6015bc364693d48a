// Gets variables past a host that does not hand its whole environment to a server.
import { spellVariable } from '../host-config/host-text.js';
import type { Target } from '../matrix/target.js';
import type { LocalLaunch } from '../template/launch.js';
import { plainText } from '../template/parts.js';

export interface Forwarding {
  /** For the host's list of names. */
  readonly forwarded: string[];
  /** For the entry's `env`. */
  readonly env: Map<string, string>;
}

export function forward(names: Iterable<string>, target: Target, into: Forwarding): void {
  const { environment, entry } = target.harness;
  if (environment.inherits === 'all') return;
  for (const name of names) {
    if (environment.allows.includes(name) || into.env.has(name) || into.forwarded.includes(name)) continue;
    const reference = spellVariable(target, 'env', name);
    if (entry.forwardKey) into.forwarded.push(name);
    else if (reference) into.env.set(name, reference);
  }
}

/** Whether a variable that is set where the host runs can get to a server at all. */
export function seesEnvironment(target: Target): boolean {
  const { environment, entry } = target.harness;
  if (environment.inherits === 'all' || entry.forwardKey) return true;
  return spellVariable(target, 'env', 'NAME') !== undefined;
}

/** Variables that the command itself takes from its environment: `docker -e NAME`, and `${NAME}` for mcp-remote. */
export function wrapperVariables({ command, args, env }: LocalLaunch): string[] {
  const words = [command, ...args].map((value) => plainText(value) ?? '');
  const names: string[] = [];
  if (/(?:^|[/\\])(?:docker|podman)(?:\.exe)?$/.test(words[0] ?? '')) {
    names.push(
      ...words.filter((word, at) => /^(?:-e|--env)$/.test(words[at - 1] ?? '') && /^[A-Za-z_]\w*$/.test(word)),
    );
  } else if (words.some((word) => /^mcp-remote(?:@|$)/.test(word))) {
    for (const word of words) for (const [, name = ''] of word.matchAll(/\$\{([A-Za-z_]\w*)\}/g)) names.push(name);
  }
  return names.filter((name) => !env.has(name));
}
