// Variables that an entry may set for its server, and that must not act on the probe's own processes.
import { definedIn } from '../../core/host-config/model.js';
import { type Environment, lookUp } from '../../core/matrix/machine.js';

/** They make Node, the dynamic loader or a library load code or write files. */
export const STEERS_PROCESS =
  /^(?:LD_|DYLD_|OPENSSL_|NAPI_RS_|GCONV_PATH$|GLIBC_TUNABLES$|LOCPATH$|COMSPEC$|DBUS_|NODE_(?!ENV$|AUTH_TOKEN$))/i;

/** They say where the keychain's native module is loaded from, and its address, which may be a host or a program. */
export const STEERS_STORE = /^(?:HOME|USERPROFILE|XDG_DATA_HOME|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS)$/i;

/** The environment, with the user's own value, or none, for each of its variables that one of the patterns matches. */
export function withOwnValues(env: ReadonlyMap<string, string>, own: Environment, ...patterns: RegExp[]): Environment {
  const steering = [...env.keys()].filter((name) => patterns.some((pattern) => pattern.test(name)));
  const replaced = Object.fromEntries(steering.map((name) => [name, lookUp(own, name)]));
  return Object.fromEntries(definedIn({ ...Object.fromEntries(env), ...replaced }));
}
