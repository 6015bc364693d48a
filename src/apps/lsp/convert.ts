// The core's spans and places in the protocol's terms. Both count UTF-16 code units.
import * as lsp from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Diagnostic, Span, TextEdit } from '../../core/diagnostics/diagnostic.js';
import { bomLength } from '../../core/documents/lines.js';
import type { Completion } from '../../features/editor/complete.js';

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  info: lsp.DiagnosticSeverity.Information,
} as const;

const KINDS = {
  key: lsp.CompletionItemKind.Property,
  value: lsp.CompletionItemKind.Value,
  variable: lsp.CompletionItemKind.Variable,
} as const;

export function toRange(document: TextDocument, { start, end }: Span): lsp.Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function toSpan(document: TextDocument, { start, end }: lsp.Range): Span {
  return { start: document.offsetAt(start), end: document.offsetAt(end) };
}

export function toDiagnostic(document: TextDocument, diagnostic: Diagnostic): lsp.Diagnostic {
  const { code, message, severity, line = 1, column = 1, endLine = line, endColumn = column } = diagnostic;
  // The core gives a byte order mark no column, but a client that sends one counts it.
  const at = (row: number, place: number): lsp.Position => ({
    line: row - 1,
    character: place - 1 + (row === 1 ? bomLength(document.getText()) : 0),
  });
  const range = { start: at(line, column), end: at(endLine, endColumn) };
  return { range, severity: SEVERITIES[severity], code, source: 'mcpform', message };
}

/** No position lies inside a CRLF or a surrogate pair, so an edit that begins or ends in one takes in all of it. */
export function toEdit(document: TextDocument, edit: TextEdit): lsp.TextEdit {
  const text = document.getText();
  const splits = (offset: number): number =>
    Number(offset > 0 && /^(?:\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/.test(text.slice(offset - 1, offset + 1)));
  const [start, end] = [edit.start - splits(edit.start), edit.end + splits(edit.end)];
  const newText = text.slice(start, edit.start) + edit.text + text.slice(edit.end, end);
  return { range: toRange(document, { start, end }), newText };
}

export function toCompletion(document: TextDocument, completion: Completion): lsp.CompletionItem {
  const { label, kind, description, edit } = completion;
  // As a bare string, documentation is plain text.
  return { label, kind: KINDS[kind], documentation: description, textEdit: toEdit(document, edit) };
}
