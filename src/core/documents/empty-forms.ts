import type { EmptyForm, Format } from './document.js';
import { isEmptyContainer, type Json, type KeyPath, valueAt } from './json-value.js';

const BRACKETS = /^(?:\{[ \t\r\n]*\}|\[[ \t\r\n]*\])?$/;
const AFTER_YAML_COLON = /^(?:[ \t]+(?:\{[ \t\r\n]*\}|\[[ \t\r\n]*\]|~|null|Null|NULL))?$/;

export function isYamlEmptyForm(text: string): boolean {
  return AFTER_YAML_COLON.test(text);
}

/** The empty forms of one file during a splice. Anyone can edit the lock they come from, so one with data is ignored. */
export class EmptyForms {
  private readonly byPath = new Map<string, EmptyForm>();

  constructor(
    private readonly format: Format,
    given: readonly EmptyForm[],
  ) {
    for (const { path, text } of given) this.remember(path, text);
  }

  remember(path: KeyPath, text: string | null): void {
    if (text !== null && !BRACKETS.test(text) && !(this.format === 'yaml' && isYamlEmptyForm(text))) return;
    if (path.every((step) => typeof step === 'string')) this.byPath.set(JSON.stringify(path), { path, text });
  }

  at(path: KeyPath): string | null | undefined {
    return this.byPath.get(JSON.stringify(path))?.text;
  }

  forget(path: KeyPath): void {
    this.byPath.delete(JSON.stringify(path));
  }

  /** The empty forms worth keeping: those of containers that still have members. */
  neededFor(root: Json | undefined): EmptyForm[] {
    return [...this.byPath.values()].filter(({ path }) => {
      const value = valueAt(root, path);
      return typeof value === 'object' && value !== null && !isEmptyContainer(value);
    });
  }
}
