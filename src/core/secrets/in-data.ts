import type { KeyPath } from '../diagnostics/position.js';
import { isList, isObject, type Json, member } from '../documents/json-value.js';
import { findSecretsInArgument, findSecretsInText, type TextFinding } from './detect.js';

export interface DataFinding extends TextFinding {
  readonly path: KeyPath;
  /** The value that holds the secret. Absent if the key does. */
  readonly text?: string;
}

export interface DataOptions {
  /** Gives a number as it was typed. */
  readonly numberText?: (path: KeyPath) => string;
  /** Has the last word on the findings of each value. */
  readonly revise?: (findings: readonly TextFinding[], text: string, path: KeyPath) => readonly TextFinding[];
}

/** The secrets in any data, keys included. */
export function findSecretsInData(data: Json | undefined, { numberText, revise }: DataOptions = {}): DataFinding[] {
  const findings: DataFinding[] = [];
  const visit = (value: Json | undefined, path: KeyPath, parent?: Json): void => {
    const key = path.at(-1);
    if (typeof key === 'string') for (const found of findSecretsInText(key)) findings.push({ ...found, path });
    if (isList(value)) for (const [index, item] of value.entries()) visit(item, [...path, index], value);
    else if (isObject(value)) for (const [name, item] of Object.entries(value)) visit(item, [...path, name], value);
    else if (typeof value === 'string' || typeof value === 'number') {
      const text = typeof value === 'number' && numberText ? numberText(path) : String(value);
      const previous = typeof key === 'number' ? member(parent, key - 1) : undefined;
      const inValue =
        typeof key === 'number'
          ? findSecretsInArgument(text, typeof previous === 'string' ? previous : '')
          : findSecretsInText(text, nameOf(key, parent));
      for (const found of revise?.(inValue, text, path) ?? inValue) findings.push({ ...found, path, text });
    }
  };
  visit(data, []);
  return findings;
}

/** The default of a value that a host asks for in a hidden prompt is a secret too. */
function nameOf(key: string | undefined, parent: Json | undefined): string | undefined {
  const isHidden = key === 'default' && (member(parent, 'password') ?? member(parent, 'sensitive')) === true;
  return isHidden ? 'password' : key;
}
