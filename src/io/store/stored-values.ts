import { Failure } from '../../core/diagnostics/failure.js';
import type { Machine } from '../../core/matrix/machine.js';
import { fileSecrets, listSecrets, readSecret } from './read.js';

/** No secret equals this, so a name whose value cannot be read counts as taken. */
const UNREADABLE = '\0';

/** Everything in the store, by name. */
export function storedValues(machine: Machine): Map<string, string> {
  const read = (name: string): string => {
    try {
      return readSecret(machine, name) ?? UNREADABLE;
    } catch (thrown) {
      if (thrown instanceof Failure) return UNREADABLE;
      throw thrown;
    }
  };
  const inFile = fileSecrets(machine);
  return new Map(listSecrets(machine).map(({ name }) => [name, inFile.get(name) || read(name)]));
}
