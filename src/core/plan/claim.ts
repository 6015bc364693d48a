import type { Target } from '../matrix/target.js';

/** mcpform's record of having written an entry. It holds a hash, never the entry. */
export interface Claim {
  readonly hash: string;
  /** The keys that were written besides the launch, such as a timeout. */
  readonly keys?: readonly string[];
  /** Set if the entry may hold a secret, which keeps the claim out of the committed lock. */
  readonly origin?: 'imported' | 'inlined';
  /** With `inlined`: the variables whose values were written. */
  readonly variables?: readonly string[];
}

/** By name. A name has several claims only while a run is unfinished, when the entry may be the old or the new one. */
export type Claims = ReadonlyMap<string, readonly Claim[]>;

/** What one manifest owns in one map of servers. */
export interface OwnedEntries {
  readonly file: string;
  readonly target: Target;
  /** Where one file serves many projects, the folder under which the servers stand. A `git init` can change it. */
  readonly project?: string;
  readonly servers: Claims;
  /** Declarations of the values that the host asks for. */
  readonly prompts: Claims;
  /** Top-level keys that a new file started with. They go when nothing else is left. */
  readonly seeds: Claims;
}

export const CLAIM_KINDS = ['servers', 'prompts', 'seeds'] as const;

export function nothingOwned(file: string, target: Target): OwnedEntries {
  return { file, target, servers: new Map(), prompts: new Map(), seeds: new Map() };
}

export function mapClaims(
  owned: OwnedEntries,
  change: (claims: Claims, kind: (typeof CLAIM_KINDS)[number]) => Claims,
): OwnedEntries {
  const [servers, prompts, seeds] = CLAIM_KINDS.map((kind) => change(owned[kind], kind)) as [Claims, Claims, Claims];
  return { ...owned, servers, prompts, seeds };
}

export function isEmpty(owned: OwnedEntries): boolean {
  return CLAIM_KINDS.every((kind) => owned[kind].size === 0);
}

export function mergeOwned(first: OwnedEntries, second: OwnedEntries): OwnedEntries {
  if (isEmpty(second)) return first;
  return mapClaims(first, (claims, kind) => {
    const merged = new Map(claims);
    for (const [name, more] of second[kind]) {
      const known = merged.get(name) ?? [];
      merged.set(name, [...known, ...more.filter(({ hash }) => !known.some((claim) => claim.hash === hash))]);
    }
    return merged;
  });
}
