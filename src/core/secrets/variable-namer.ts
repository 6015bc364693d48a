import type { TextFinding } from './detect.js';
import { toVariableName } from './names.js';

export type Suggestion = Pick<TextFinding, 'variable' | 'generic'>;

/** The variable for a secret's value. `server` is the name of the entry that it was found in. */
export type VariableNamer = (value: string, suggestion: Suggestion, server?: string) => string;

/**
 * Gives one value one name, however often and wherever it is found, and different values different names.
 * `isFree` vetoes a name that already means something else, in the environment, the store or a file.
 */
export function variableNamer(isFree: (name: string, value: string) => boolean = () => true): VariableNamer {
  const names = new Map<string, string>();
  // Windows does not tell variables apart by case.
  const given = new Set<string>();
  const nextNumber = new Map<string, number>();

  return (value, { variable, generic }, server = '') => {
    const known = names.get(value);
    if (known !== undefined) return known;
    const usable = (name: string): boolean => !given.has(name.toUpperCase()) && isFree(name, value);
    const prefix = toVariableName(server).slice(0, 40);
    const qualified = prefix === '' || `${variable}_`.startsWith(`${prefix}_`) ? variable : `${prefix}_${variable}`;
    let name = (generic ? [qualified] : [variable, qualified]).find(usable);
    while (name === undefined) {
      const number = nextNumber.get(qualified) ?? 2;
      nextNumber.set(qualified, number + 1);
      name = [`${qualified}_${number}`].find(usable);
    }
    names.set(value, name);
    given.add(name.toUpperCase());
    return name;
  };
}
