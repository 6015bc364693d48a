// Apart from store.ts, so that the launcher carries no code that writes.
import { unlessFailed } from '../../core/diagnostics/diagnostic.js';
import type { Machine } from '../../core/matrix/machine.js';
import { parseDotenv } from './dotenv.js';
import { readIndex, readSecretsText } from './files.js';
import { withKeychainEntry } from './keychain.js';

export type StoreKind = 'keychain' | 'file';

export interface StoredSecret {
  readonly name: string;
  readonly store: StoreKind;
}

/** Throws a Failure if the secret is in a keychain that cannot be reached. */
export function readSecret(machine: Machine, name: string): string | undefined {
  // Storing a name in the keychain takes it out of the file, so a line that is there is the newer one.
  const inFile = fileSecrets(machine).get(name);
  if (inFile) return inFile;
  const { names, bus } = readIndex(machine);
  if (!names.includes(name)) return undefined;
  return withKeychainEntry(machine, name, bus, (entry) => entry.getPassword()) || undefined;
}

/** Each name with the store that it is read from. Never opens the keychain. */
export function listSecrets(machine: Machine): StoredSecret[] {
  const stores = new Map<string, StoreKind>(readIndex(machine).names.map((name) => [name, 'keychain']));
  for (const [name, value] of fileSecrets(machine)) if (value) stores.set(name, 'file');
  return [...stores].map(([name, store]) => ({ name, store })).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** No secret equals this, so a name whose value cannot be read counts as taken. */
const UNREADABLE = '\0';

/** Everything in the store, by name. */
export function storedValues(machine: Machine): Map<string, string> {
  const inFile = fileSecrets(machine);
  const read = (name: string): string => unlessFailed(() => readSecret(machine, name)) ?? UNREADABLE;
  return new Map(listSecrets(machine).map(({ name }) => [name, inFile.get(name) || read(name)]));
}

function fileSecrets(machine: Machine): Map<string, string> {
  const text = readSecretsText(machine);
  return text === undefined ? new Map() : parseDotenv(text);
}
