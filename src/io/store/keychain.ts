import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { error, Failure } from '../../core/diagnostics/diagnostic.js';
import { type Machine, ownPath } from '../../core/matrix/machine.js';
import { findSessionBus } from './session-bus.js';

/** The name of the native module beside a copy of the launcher. */
export const KEYRING_BINARY = 'keyring.node';
const SERVICE = 'mcpform';

interface Entry {
  getPassword(): string | null;
  setPassword(value: string): void;
  deletePassword(): boolean;
}

interface Keyring {
  readonly Entry: new (service: string, name: string, options: { linux: { store: 'secret-service' } }) => Entry;
}

/** Runs `work` on the keychain's entry for `name`. `bus` is the socket that the index remembers. */
export function withKeychainEntry<T>(
  machine: Machine,
  name: string,
  bus: string | undefined,
  work: (entry: Entry) => T,
  advice = `To do without it, run: mcpform secret set ${name} --store file`,
): T {
  const unavailable = (cause: string): Failure =>
    new Failure(error('store/unavailable', `The keychain is not available for ${name}: ${cause}. ${advice}`));
  const address = machine.platform === 'linux' ? findSessionBus(machine.env, bus) : undefined;
  if (machine.platform === 'linux' && !address) throw unavailable('there is no desktop session (D-Bus)');
  const keyring = loadKeyring(machine);
  if (!keyring) throw unavailable('the optional package @napi-rs/keyring is not installed or does not load');
  // The native code takes the address from the real environment only.
  const inherited = process.env.DBUS_SESSION_BUS_ADDRESS;
  if (address) process.env.DBUS_SESSION_BUS_ADDRESS = address;
  try {
    // Unpinned, the library falls back to the kernel's keyring, which a restart empties.
    return work(new keyring.Entry(SERVICE, name, { linux: { store: 'secret-service' } }));
  } catch {
    throw unavailable('it is locked, not running, or refused the request');
  } finally {
    if (inherited === undefined) delete process.env.DBUS_SESSION_BUS_ADDRESS;
    else process.env.DBUS_SESSION_BUS_ADDRESS = inherited;
  }
}

function loadKeyring(machine: Machine): Keyring | undefined {
  const beside = join(__dirname, KEYRING_BINARY);
  // A plugin's launcher brings no binary, and borrows that of the user's own copy.
  const candidates = existsSync(beside) ? [beside] : ['@napi-rs/keyring', ownPath(machine, 'data', KEYRING_BINARY)];
  for (const candidate of candidates) {
    try {
      return require(candidate);
    } catch {
      // Not installed, or built for another system.
    }
  }
  return undefined;
}
