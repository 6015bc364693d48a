// Gets variables past a host that does not hand its whole environment to a server.
import { spellVariable } from '../host-config/host-text.js';
import type { Target } from '../matrix/target.js';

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
