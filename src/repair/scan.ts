import type { Environment } from '../matrix/machine.js';
import { secretKind } from '../secrets/names.js';
import { isPlausibleSecret } from '../secrets/plausible.js';
import type { Scanned } from './assign-variables.js';
import { type ConfigFile, findFileSecrets } from './find-in-file.js';
import { KnownValues } from './known-values.js';

/** A value that is a secret in one place, or in the environment, is one in every other place too. */
export function scanFiles(configs: readonly ConfigFile[], env: Environment): Scanned[] {
  const known = new KnownValues();
  for (const [variable, value = ''] of Object.entries(env)) {
    const kind = secretKind(variable);
    if (kind && isPlausibleSecret(value, kind)) known.add(value, { variable, generic: false });
  }
  for (const secret of configs.flatMap((config) => findFileSecrets(config))) known.add(secret.value, secret);
  return configs.map((config) => ({ config, secrets: findFileSecrets(config, { known }) }));
}
