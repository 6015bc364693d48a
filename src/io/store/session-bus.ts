// On Linux the keychain is a service on the session bus, whose address most hosts do not pass on.
import { lstatSync } from 'node:fs';
import type { Environment } from '../../core/matrix/machine.js';

export function findSessionBus(env: Environment, remembered: string | undefined): string | undefined {
  if (env.DBUS_SESSION_BUS_ADDRESS) return env.DBUS_SESSION_BUS_ADDRESS;
  const standard = `${env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`}/bus`;
  const socket = [remembered, standard].find((each) => each !== undefined && isOwnSocket(each));
  return socket && `unix:path=${socket.split('/').map(encodeURIComponent).join('/')}`;
}

/** The socket that the environment names, if it is a file. Who owns any other kind cannot be checked later. */
export function sessionBusSocket(env: Environment): string | undefined {
  return /^unix:path=([\w./-]+)(?:[,;]|$)/.exec(env.DBUS_SESSION_BUS_ADDRESS ?? '')?.[1];
}

/** After a restart, another user could have made a socket of the same name. */
function isOwnSocket(file: string): boolean {
  try {
    const stats = lstatSync(file);
    return stats.isSocket() && stats.uid === process.getuid?.();
  } catch {
    return false;
  }
}
