import type { ErrorCode } from '../diagnostics/codes.js';
import { type Diagnostic, error, type Outcome, type Place, type Span } from '../diagnostics/diagnostic.js';
import type { Document } from '../documents/document.js';
import { type KeyPath, valueAt } from '../documents/json-value.js';
import { readDocument } from '../documents/read.js';
import { sourceSpan } from '../documents/strings.js';
import { parseTargetName, type TargetName } from '../matrix/target.js';
import { credentialsIn } from '../secrets/wrapped.js';
import type { Template } from '../template/parts.js';
import { parseManifestText } from './placeholders.js';

/** Reads single values of a manifest and collects what is wrong with them. */
export class Reader {
  readonly diagnostics: Diagnostic[] = [];
  private asText?: Outcome<Document>;

  constructor(readonly document: Document) {}

  report(code: ErrorCode, message: string, path: KeyPath, part: 'key' | 'value' = 'value'): void {
    this.diagnostics.push(error(code, message, this.document.place(path, part)));
  }

  /** Whether the key is written, even if with a value that does not fit. */
  has(path: KeyPath): boolean {
    return valueAt(this.document.value, path) !== undefined;
  }

  /** A scalar as it was typed, here or where its alias points. */
  source(path: KeyPath): string {
    const span = this.document.locate(path)?.value;
    const written = span ? this.document.text.slice(span.start, span.end) : '';
    if (!written.startsWith('*')) return written;
    this.asText ??= readDocument(this.document.file, 'yaml', this.document.text, { scalarsAsText: true });
    return this.asText.ok ? String(valueAt(this.asText.value.value, path) ?? '') : '';
  }

  /** A number or boolean counts as it was typed, so that `1.10` does not become `1.1`. */
  text(value: string | number | boolean | undefined, path: KeyPath): string {
    if (typeof value !== 'string') return value === undefined ? '' : this.source(path);
    if (value.includes('\0'))
      this.report('manifest/invalid-value', 'Remove the NUL character: no program can be given one.', path);
    return value;
  }

  template(text: string, path: KeyPath): Template {
    const { template, problems } = parseManifestText(text);
    for (const problem of problems) {
      // The message would print a credential as a variable's name. The credential is reported separately.
      const isCredential = credentialsIn(text.slice(problem.start, problem.end)).length > 0;
      const message = isCredential ? 'This is no placeholder. Write ${NAME}.' : problem.message;
      this.diagnostics.push(error('placeholder/invalid', message, this.placeWithin(problem, path)));
    }
    return template;
  }

  targets(names: readonly (string | undefined)[], path: KeyPath): TargetName[] {
    const targets = new Map<string, TargetName>();
    names.forEach((name, index) => {
      if (name === undefined) return;
      const target = parseTargetName(name);
      if (typeof target === 'string') this.report('manifest/unknown-target', target, [...path, index]);
      else targets.set(`${target.host}:${target.scope}`, target);
    });
    return [...targets.values()];
  }

  /** The place of a span of the value at `path`; of the whole value if folding or an alias hides the span. */
  placeWithin(span: Span, path: KeyPath): Place {
    const source = sourceSpan(this.document, path, span);
    return { ...this.document.place(path), ...(source && this.document.placeOf(source)) };
  }
}
