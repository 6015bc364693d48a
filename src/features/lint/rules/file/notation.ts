import type { Severity } from '../../../../core/diagnostics/diagnostic.js';
import { type NotationName, readsNotation } from '../../../../core/host-config/notation.js';
import type { HostFile } from '../../subjects.js';

/** How grave an extension of JSON is in this file, or undefined if the host takes it. */
export function rejection(
  { target }: HostFile,
  feature: NotationName,
): { readonly severity: Severity; readonly verdict: string } | undefined {
  const accepted = readsNotation(target, feature);
  if (accepted === true) return undefined;
  const { name } = target.harness;
  if (accepted === false) return { severity: 'error', verdict: `${name} cannot read this file with` };
  return { severity: 'warning', verdict: `${name} is not known to read this file with` };
}
