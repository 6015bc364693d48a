import type { Harness } from '../../core/matrix/schema.js';

/** Whether a claim rests on anything. A finding that follows from one that does not is never an error. */
export function isEvidenced(harness: Harness, claim: { readonly evidence: readonly string[] } | undefined): boolean {
  return claim?.evidence.some((key) => harness.evidence[key]?.kind !== 'unknown') ?? false;
}

/** A sentence to append to the message about an invalid entry, or nothing. */
export function costOfBadEntry({ loading }: Harness): string {
  return loading.badEntry === 'all-lost' ? ' One invalid entry costs every server in this file.' : '';
}
