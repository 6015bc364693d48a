import { environmentName, withoutUnexpanded } from '../../core/invocation/resolve.js';
import type { Environment, Machine } from '../../core/matrix/machine.js';

/** Where the system looks when there is no PATH. */
export const STANDARD_PATH = '/usr/bin:/bin';

/** The host's environment as the launcher and its children use it. Folders that PATH lacks go to its front. */
export function launcherEnvironment(machine: Machine, searchPath: readonly string[]): Environment {
  const cleaned = withoutUnexpanded(machine.env);
  if (searchPath.length === 0) return cleaned;
  const key = environmentName(machine, 'PATH');
  const [separator, standard] = machine.platform === 'win32' ? [';', ''] : [':', STANDARD_PATH];
  const inherited = cleaned[key] || standard;
  const present = inherited === '' ? [] : inherited.split(separator);
  const added = new Set(searchPath.filter((folder) => !present.includes(folder)));
  return { ...cleaned, [key]: [...added, ...present].join(separator) };
}

export function withVariables(machine: Machine, variables: ReadonlyMap<string, string>): Environment {
  const named = [...variables].map(([name, value]) => [environmentName(machine, name), value]);
  return { ...machine.env, ...Object.fromEntries(named) };
}
