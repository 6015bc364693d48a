// Files that the author of a server writes, as opposed to configs that start one.

import type { Document } from '../../core/documents/document.js';
import type { Json } from '../../core/documents/json-value.js';
import { readDocument } from '../../core/documents/read.js';
import { type LintDiagnostic, type Rule, runRules } from './rule.js';
import { LISTINGS } from './rules/listing/index.js';
import { TOOLS } from './rules/tools/index.js';

export interface AuthorKind {
  /** `data` is undefined if the text does not parse, so that only the name can tell. */
  recognises(file: string, data: Json | undefined): boolean;
  readonly rules: readonly Rule<Document>[];
}

/** Each kind keeps its rules in a folder of its own under rules/. */
export const AUTHOR_KINDS: readonly AuthorKind[] = [LISTINGS, TOOLS];

/** Undefined if the file is of no such kind. */
export function lintAuthorFile(file: string, text: string): LintDiagnostic[] | undefined {
  const read = readDocument(file, 'json', text);
  const kind = AUTHOR_KINDS.find((each) => each.recognises(file, read.ok ? read.value.value : undefined));
  if (!kind) return undefined;
  return read.ok ? runRules(kind.rules, read.value, read.value) : [...read.diagnostics];
}
