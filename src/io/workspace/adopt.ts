import type { Json } from '../../core/documents/json-value.js';
import { writableFiles } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { sameTarget, type Target } from '../../core/matrix/target.js';
import { type Claim, emptyHolding, type Holding, mergeHoldings } from '../../core/plan/claim.js';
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
  const adopted: (Holding & { servers: Map<string, Claim[]> })[] = [];
  const covers = (holding: Holding, { file, target }: Pick<Holding, 'file' | 'target'>): boolean =>
    holding.file === file && sameTarget(holding.target, target);
  for (const entry of entries.filter(({ file, target }) => writableFiles(target, project).includes(file))) {
    let holding = adopted.find((each) => covers(each, entry));
    if (!holding) {
      holding = { ...emptyHolding(entry.file, entry.target), servers: new Map() };
      adopted.push(holding);
    }
    const { givenUp: variables } = entry;
    const origin = variables ? ({ origin: 'inlined', variables } as const) : ({ origin: 'imported' } as const);
    holding.servers.set(entry.name, [{ ...claimOn(entry.value, entry.target.harness, digest), ...origin }]);
  }
  applyChanges(() => {
    const ledger = readLedger(project, matrix);
    const holdings: Holding[] = [];
    for (const holding of [...adopted, ...ledger.holdings]) {
      const known = holdings.find((each) => covers(each, holding));
      if (known) holdings[holdings.indexOf(known)] = mergeHoldings(known, holding);
      else holdings.push(holding);
    }
    return { changes: ledgerFiles(ledger, { ...ledger, holdings }) };
  });
}
