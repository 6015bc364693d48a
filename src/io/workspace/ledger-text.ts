// Writes who owns what as the text of the lock and of the state.

import path from 'node:path';
import { CLAIM_KINDS, type Claim, type Holding, isEmpty, mapClaims } from '../../core/plan/claim.js';
import type { FileChange } from './apply.js';
import type { Ledger, Ownership } from './ledger.js';
import { LEDGER_VERSION, type LockData, type StateData, type StoredHolding } from './ledger-format.js';

const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The lock and the state as they must be for this ownership, whether or not they already are. */
export function ledgerFiles(ledger: Ledger, ownership: Ownership): [lock: FileChange, state: FileChange] {
  const root = path.dirname(ledger.lock.file);
  const lock: LockData = { version: LEDGER_VERSION, files: [] };
  const state: StateData = { version: LEDGER_VERSION, holdings: [...ledger.unknown], blanks: [] };
  const inLock = new Set<string>();
  const keepPrivately = (owner: string, holding: Holding): void => {
    if (!isEmpty(holding)) state.holdings.push({ owner, project: holding.project, ...stored(holding, holding.file) });
  };

  for (const holding of ownership.holdings) {
    // A hash of an entry with a secret in it would let anyone with the lock test guesses.
    const isPublic = (claim: Claim): boolean => holding.target.scope.committed && !claim.origin;
    const committed = only(holding, isPublic);
    keepPrivately(
      ledger.owner,
      only(holding, (claim) => !isPublic(claim)),
    );
    if (isEmpty(committed)) continue;
    const blanks = ownership.blanks.get(holding.file)?.map(({ path: keys, text }) => ({ path: [...keys], text }));
    const file = path.relative(root, holding.file).replaceAll(path.sep, '/');
    lock.files.push({ ...stored(committed, file), ...(blanks?.length && { blanks }) });
    inLock.add(holding.file);
  }
  for (const { owner, holding } of ownership.others) keepPrivately(owner, holding);
  for (const file of new Set(state.holdings.map((holding) => holding.file))) {
    const blanks = ownership.blanks.get(file)?.map(({ path: keys, text }) => ({ path: [...keys], text }));
    if (blanks?.length && !inLock.has(file)) state.blanks.push({ file, blanks });
  }
  if (ownership.launcher.length > 0) lock.launcher = [...ownership.launcher].sort();
  lock.files.sort((a, b) => byText(a.file, b.file));
  state.holdings.sort((a, b) => byText(a.file, b.file) || byText(a.owner, b.owner) || byText(a.target, b.target));
  state.blanks.sort((a, b) => byText(a.file, b.file));

  const change = ({ file, text }: Ledger['lock'], data: object | undefined): FileChange => {
    const after = data && `${JSON.stringify(data, null, 2)}\n`;
    // Git may have changed the line ends, and a formatter the layout.
    const same = after && text && (after === text || withoutLayout(after) === withoutLayout(text));
    return { file, before: text, after: same ? text : after };
  };
  return [
    change(ledger.lock, lock.files.length > 0 || lock.launcher ? lock : undefined),
    { ...change(ledger.state, state.holdings.length > 0 ? state : undefined), mode: 0o600 },
  ];
}

function withoutLayout(text: string): string {
  return text.replace(/("[^"\\\n]*(?:\\.[^"\\\n]*)*")|\s+/g, '$1');
}

function only(holding: Holding, wanted: (claim: Claim) => boolean): Holding {
  return mapClaims(holding, (claims) => {
    const kept = new Map<string, readonly Claim[]>();
    for (const [name, all] of claims) if (all.some(wanted)) kept.set(name, all.filter(wanted));
    return kept;
  });
}

function stored(holding: Holding, file: string): StoredHolding {
  const record: StoredHolding = { file, target: `${holding.target.harness.id}:${holding.target.scope.name}` };
  for (const kind of CLAIM_KINDS.filter((each) => holding[each].size > 0)) {
    const named = [...holding[kind]].sort(([a], [b]) => byText(a, b));
    record[kind] = named.flatMap(([name, claims]) =>
      claims.map(({ hash, keys, origin, variables }) => ({
        name,
        hash,
        keys: keys && [...keys],
        origin,
        variables: variables && [...variables],
      })),
    );
  }
  return record;
}
