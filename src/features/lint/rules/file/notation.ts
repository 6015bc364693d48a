import type { Severity } from '../../../../core/diagnostics/diagnostic.js';
import type { HostFile } from '../../subjects.js';

/** How grave an extension of JSON is in this file, or undefined if the host takes it. */
export function rejection(
  { target, document }: HostFile,
  feature: 'comments' | 'trailingCommas' | 'bom',
): { readonly severity: Severity; readonly verdict: string } | undefined {
  const accepted = target.facts[feature];
  if (accepted === true || (feature !== 'bom' && document.format !== 'json')) return undefined;
  const { name } = target.harness;
  if (accepted === false) return { severity: 'error', verdict: `${name} cannot read this file with` };
  return { severity: 'warning', verdict: `${name} is not known to read this file with` };
}
