import { type Diagnostic, error } from '../../core/diagnostics/diagnostic.js';
import { Failure } from '../../core/diagnostics/failure.js';
import type { Invocation } from '../../core/invocation/invocation.js';
import { type Lookup, resolveInvocation } from '../../core/invocation/resolve.js';
import type { Environment } from '../../core/matrix/machine.js';
import type { Launch, Source } from '../../core/template/launch.js';
import { printLauncherText } from '../../core/template/launcher-text.js';
import { withVariables } from '../../io/launch/environment.js';

export interface Prepared {
  readonly launch: Launch<string>;
  /** The whole environment of the server's process. */
  readonly env: Environment;
  /** The variables that were found, by name. */
  readonly values: ReadonlyMap<string, string>;
}

/** All that the launcher does before it starts a server. Throws a Failure that names every missing variable. */
export function prepareLaunch(invocation: Invocation, lookup: Lookup): Prepared {
  const resolution = resolveInvocation(invocation, lookup);
  if (!resolution.ok) throw new Failure(resolution.missing.map((name) => unset(name, invocation.sources.get(name))));
  const { launch, values } = resolution;
  const env = launch.kind === 'local' ? withVariables(lookup.machine, launch.env) : lookup.machine.env;
  return { launch, env, values };
}

function unset(name: string, source: Source | undefined): Diagnostic {
  return error('placeholder/unset', `${name} is not set. ${howToSet(name, source)}`);
}

function howToSet(name: string, source: Source | undefined): string {
  if (source?.from === 'file') return `Add a line ${name}=... to ${printLauncherText(source.path)}`;
  if (source?.from === 'command') return `Check that its command (${source.run[0]}) succeeds and prints the value.`;
  const store = `mcpform secret set ${name}`;
  return source?.from === 'store' ? `Run: ${store}` : `Export it before you start the host, or run: ${store}`;
}
