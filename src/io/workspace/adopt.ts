import type { Json } from '../../core/documents/json-value.js';
import { writableFiles } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { sameTarget, type Target } from '../../core/matrix/target.js';
import { type Claim, mergeOwned, nothingOwned, type OwnedEntries } from '../../core/plan/claim.js';
import { claimOn } from '../../core/plan/fingerprint.js';
import { applyChanges } from './apply.js';
import { digest } from './digest.js';
import { readLedger } from './ledger.js';
import { ledgerFiles } from './ledger-text.js';
import type { Project } from './project.js';

export interface AdoptedEntry {
  /** An absolute path. */
  readonly file: string;
  readonly target: Target;
  /** As in the file. */
  readonly name: string;
  readonly value: Json;
  /** Set if the user gave up its secrets, which these name. They then count as values that mcpform wrote. */
  readonly givenUp?: readonly string[] | undefined;
}

/**
 * Makes the manifest the owner of entries that somebody else wrote, so that `install` may rewrite them once no secret
 * in them would be lost. They may hold secrets, so the record is private. Files that mcpform never writes are skipped.
 */
export function adoptEntries(project: Project, matrix: Matrix, entries: readonly AdoptedEntry[]): void {
  const adopted: (OwnedEntries & { servers: Map<string, Claim[]> })[] = [];
  const covers = (owned: OwnedEntries, { file, target }: Pick<OwnedEntries, 'file' | 'target'>): boolean =>
    owned.file === file && sameTarget(owned.target, target);
  for (const entry of entries.filter(({ file, target }) => writableFiles(target, project).includes(file))) {
    let owned = adopted.find((each) => covers(each, entry));
    if (!owned) {
      owned = { ...nothingOwned(entry.file, entry.target), servers: new Map() };
      adopted.push(owned);
    }
    const { givenUp: variables } = entry;
    const origin = variables ? ({ origin: 'inlined', variables } as const) : ({ origin: 'imported' } as const);
    owned.servers.set(entry.name, [{ ...claimOn(entry.value, entry.target.harness, digest), ...origin }]);
  }
  applyChanges(() => {
    const ledger = readLedger(project, matrix);
    const own: OwnedEntries[] = [];
    for (const owned of [...adopted, ...ledger.own]) {
      const known = own.find((each) => covers(each, owned));
      if (known) own[own.indexOf(known)] = mergeOwned(known, owned);
      else own.push(owned);
    }
    return { changes: ledgerFiles(ledger, { ...ledger, own }) };
  });
}
