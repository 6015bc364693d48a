import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';

export interface LintReport {
  /** Every file that was checked, or named and found to be no MCP file. */
  readonly files: readonly {
    readonly file: string;
    readonly kind: 'host-config' | 'manifest' | 'author-file' | 'other';
    readonly host: string | null;
  }[];
  readonly diagnostics: readonly Diagnostic[];
}
