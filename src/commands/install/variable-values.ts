// Variables' values, as far as they can be had without running anything.
import { Failure } from '../../core/diagnostics/failure.js';
import { resolveInvocation } from '../../core/invocation/resolve.js';
import type { Server } from '../../core/manifest/manifest.js';
import { lookUp } from '../../core/matrix/machine.js';
import { referencesOf, type Source } from '../../core/template/launch.js';
import { variablePart } from '../../core/template/parts.js';
import { createLookup } from '../../io/launch/lookup.js';
import { listSecrets, readSecret } from '../../io/store/read.js';
import type { Run } from './run.js';

/** The value that the launcher would find now. */
export function currentValue(name: string, { manifest, project }: Run): string | undefined {
  const source = manifest.variables.get(name)?.source;
  const sources = new Map<string, Source>(source ? [[name, source]] : []);
  const launch = { kind: 'local', command: [variablePart(name)], args: [], env: new Map() } as const;
  const invocation = { launch, sources, root: project.root, searchPath: [] };
  const lookup = createLookup(invocation, { machine: project.machine, cwd: project.root });
  const resolved = unlessFailed(() => resolveInvocation(invocation, { ...lookup, fromCommand: () => undefined }));
  return resolved?.ok ? resolved.values.get(name) : undefined;
}

/** Whether a secret that is about to leave a file can still be found somewhere else. */
export function isKept(value: string, server: Server | undefined, run: Run): boolean {
  const { machine } = run.project;
  if (Object.keys(machine.env).some((name) => lookUp(machine.env, name) === value)) return true;
  const declared = server ? referencesOf(server.launch).map(({ variable }) => variable.name) : [];
  if (declared.some((name) => currentValue(name, run) === value)) return true;
  return storedNames(run).some((name) => unlessFailed(() => readSecret(machine, name)) === value);
}

export function storedNames({ project }: Run): string[] {
  return unlessFailed(() => listSecrets(project.machine).map(({ name }) => name)) ?? [];
}

/** A locked keychain or an unreadable file means only that the value cannot be had. */
function unlessFailed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}
