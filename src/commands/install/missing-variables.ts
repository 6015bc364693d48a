import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';
import { lookUp } from '../../core/matrix/machine.js';
import type { Section } from '../../core/plan/section.js';
import { type Need, unmetVariables } from '../../core/plan/unmet-variables.js';
import type { Run } from './run.js';
import { currentValue, storedNames } from './variable-values.js';

/** The variables that this machine lacks. */
export function missingVariables(sections: readonly Section[], run: Run): Diagnostic[] {
  const { manifest, project } = run;
  let stored: Set<string> | undefined;
  const inFile = new Map<string, boolean>();
  const isMet = (name: string, need: Need): boolean => {
    if (need === 'file')
      return inFile.set(name, inFile.get(name) ?? currentValue(name, run) !== undefined).get(name) === true;
    if (need !== 'store' && lookUp(project.machine.env, name)) return true;
    stored ??= new Set(storedNames(run));
    return need !== 'environment' && stored.has(name);
  };
  return unmetVariables(sections, manifest, run.personal, isMet);
}
