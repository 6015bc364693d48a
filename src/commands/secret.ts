import { type Diagnostic, error, warning } from '../core/diagnostics/diagnostic.js';
import type { Machine } from '../core/matrix/machine.js';
import { isOpenToOthers } from '../io/files/write-text.js';
import { secretsPath } from '../io/store/files.js';
import { listSecrets, type StoredSecret, type StoreKind } from '../io/store/read.js';
import { removeSecret, writeSecrets } from '../io/store/store.js';

export interface SecretReport {
  /** The secrets that were set, listed or removed. */
  readonly secrets: readonly StoredSecret[];
  readonly diagnostics: readonly Diagnostic[];
}

export function secretSet(machine: Machine, name: string, value: string, store: StoreKind): SecretReport {
  return { secrets: [{ name, store }], diagnostics: writeSecrets(machine, new Map([[name, value]]), store) };
}

export function secretList(machine: Machine): SecretReport {
  const secrets = listSecrets(machine);
  const file = secretsPath(machine);
  const inUse = secrets.some(({ store }) => store === 'file');
  const isExposed = inUse && isOpenToOthers(file);
  const exposed = warning('store/exposed', 'Other users have access to this file. Run chmod 600 on it.', { file });
  return { secrets, diagnostics: isExposed ? [exposed] : [] };
}

export function secretRemove(machine: Machine, name: string): SecretReport {
  const { stores, diagnostics } = removeSecret(machine, name);
  if (stores.length > 0) return { secrets: stores.map((store) => ({ name, store })), diagnostics };
  return { secrets: [], diagnostics: [error('store/not-found', `${name} is not stored. See mcpform secret list.`)] };
}
