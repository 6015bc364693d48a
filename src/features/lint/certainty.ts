import type { Severity } from '../../core/diagnostics/diagnostic.js';
import type { Fault } from '../../core/host-config/acceptance.js';
import type { Harness } from '../../core/matrix/schema.js';

/** Whether the matrix has evidence for a claim. A finding that rests on a claim without any is never an error. */
export function isEvidenced(harness: Harness, claim: { readonly evidence: readonly string[] } | undefined): boolean {
  return claim?.evidence.some((key) => harness.evidence[key]?.kind !== 'unknown') ?? false;
}

export const severityOf = ({ rejected }: Fault): Severity => (rejected ? 'error' : 'warning');

/** A sentence to append to the message about an invalid entry, or nothing. */
export function costOfBadEntry({ loading }: Harness): string {
  return loading.badEntry === 'all-lost' ? ' One invalid entry costs every server in this file.' : '';
}
