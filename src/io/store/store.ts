import { type Diagnostic, error, Failure, warning } from '../../core/diagnostics/diagnostic.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import type { Machine } from '../../core/matrix/machine.js';
import { VARIABLE_NAME } from '../../core/template/parts.js';
import { withFileErrors } from '../files/file-failure.js';
import { withFileLocks } from '../files/file-lock.js';
import { realPath, stageFile } from '../files/write-text.js';
import { removeVariable, setVariables } from './edit-dotenv.js';
import { indexPath, printIndex, readIndex, readSecretsText, SECRETS_HEADER, secretsPath } from './files.js';
import { withKeychainEntry } from './keychain.js';
import type { StoreKind } from './read.js';
import { sessionBusSocket } from './session-bus.js';

/** The message does not repeat the name, which may be a mistyped `NAME=value`. */
export function checkSecretName(name: string): void {
  if (VARIABLE_NAME.test(name)) return;
  const message = 'A name holds only letters, digits and _, and starts with no digit. The value is never an argument.';
  throw new Failure(error('store/name', message));
}

/** Stores the values and takes their names out of the other store. Returns warnings; throws a Failure if one is not stored. */
export function writeSecrets(
  machine: Machine,
  values: ReadonlyMap<string, string>,
  store: StoreKind = 'keychain',
): Diagnostic[] {
  for (const [name, value] of values) {
    checkSecretName(name);
    if (value !== '' && !value.includes('\0')) continue;
    const problem = value === '' ? 'is empty, which counts as unset' : 'holds a NUL, which no server can be given';
    throw new Failure(error('store/value', `The value for ${name} ${problem}. Nothing was stored.`));
  }
  if (values.size === 0) return [];
  return whileLocked(machine, () =>
    store === 'file'
      ? writeToFile(machine, values)
      : [...values].flatMap(([name, value]) => writeToKeychain(machine, name, value)),
  );
}

/** Removes the name from both stores. Empty `stores` means that it was in neither. */
export function removeSecret(machine: Machine, name: string): { stores: StoreKind[]; diagnostics: Diagnostic[] } {
  checkSecretName(name);
  return whileLocked(machine, () => {
    const stores: StoreKind[] = readIndex(machine).names.includes(name) ? ['keychain'] : [];
    const rest = fileWithout(machine, name);
    if (rest !== undefined) {
      save(secretsPath(machine), rest);
      stores.push('file');
    }
    return { stores, diagnostics: dropFromKeychain(machine, name) };
  });
}

function writeToFile(machine: Machine, values: ReadonlyMap<string, string>): Diagnostic[] {
  const file = secretsPath(machine);
  // Read now, so that a damaged index stops the command before it has changed anything.
  const { names } = readIndex(machine);
  const edited = setVariables(readSecretsText(machine) || SECRETS_HEADER, values);
  if ('refused' in edited) {
    const name = edited.refused;
    // The dotenv library drops this one name.
    const what =
      name === '__proto__' ? `the name ${name}` : `${name} with this value exactly (it may mix every kind of quote)`;
    throw new Failure(error('store/value', `A dotenv line cannot hold ${what}. Use --store keychain.`, { file }));
  }
  if (Buffer.byteLength(edited.text) > LIMITS.dotenvBytes) {
    const message = `With ${values.size === 1 ? [...values.keys()] : 'these values'}, this file would pass the limit of ${LIMITS.dotenvBytes / 2 ** 20} MiB. Nothing was stored.`;
    throw new Failure(error('limit/size', message, { file }));
  }
  save(file, edited.text);
  return names.filter((name) => values.has(name)).flatMap((name) => dropFromKeychain(machine, name));
}

function writeToKeychain(machine: Machine, name: string, value: string): Diagnostic[] {
  const { names, bus } = readIndex(machine);
  const rest = fileWithout(machine, name);
  const advice = 'To do without it, run this again with --store file.';
  withKeychainEntry(machine, name, bus, (entry) => entry.setPassword(value), advice);
  const index = { names: [...new Set([...names, name])], bus: sessionBusSocket(machine.env) ?? bus };
  save(indexPath(machine), printIndex(index));
  if (rest !== undefined) save(secretsPath(machine), rest);
  return [];
}

/** The file's text without the name, or undefined if it does not hold it. */
function fileWithout(machine: Machine, name: string): string | undefined {
  const text = readSecretsText(machine) ?? '';
  const rest = removeVariable(text, name);
  if (rest !== undefined) return rest === text ? undefined : rest;
  const message = `${name} cannot be taken out without changing another variable. Check the quotes, or delete its line.`;
  throw new Failure(error('store/damaged', message, { file: secretsPath(machine) }));
}

function dropFromKeychain(machine: Machine, name: string): Diagnostic[] {
  const { names, bus } = readIndex(machine);
  if (!names.includes(name)) return [];
  save(indexPath(machine), printIndex({ names: names.filter((each) => each !== name), bus }));
  try {
    withKeychainEntry(machine, name, bus, (entry) => entry.deletePassword());
    return [];
  } catch {
    const message = `The keychain is not available, so its copy of ${name} stays there, unused. Delete it in your keychain's own app (service mcpform).`;
    return [warning('store/left-behind', message)];
  }
}

/** One lock covers both files. */
function whileLocked<T>(machine: Machine, work: () => T): T {
  const file = secretsPath(machine);
  return withFileErrors('write', file, () => withFileLocks([realPath(file)], work));
}

function save(file: string, content: string | undefined): void {
  withFileErrors('write', file, () => {
    const staged = stageFile(realPath(file), content, 0o600);
    try {
      staged.commit();
    } finally {
      staged.discard();
    }
  });
}
