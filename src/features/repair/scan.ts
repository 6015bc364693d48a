import type { Environment } from '../../core/matrix/machine.js';
import { KnownValues } from '../../core/secrets/known-values.js';
import type { Scanned } from './assign-variables.js';
import { type ConfigFile, findFileSecrets } from './find-in-file.js';

/** A value that is a secret in one place, or in the environment, is one in every other place too. */
export function scanFiles(configs: readonly ConfigFile[], env: Environment): Scanned[] {
  const known = new KnownValues(env);
  for (const secret of configs.flatMap((config) => findFileSecrets(config))) known.add(secret.value, secret);
  return configs.map((config) => ({ config, secrets: findFileSecrets(config, { known }) }));
}
