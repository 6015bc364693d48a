import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { sandbox } from './sandbox.js';

/** The built language server in a scratch project, and an editor's side of its standard input and output. */
export async function startEditor({ files = {}, args = ['--stdio'], capabilities = {} } = {}) {
  const box = sandbox(files);
  const child = box.start(['lsp', ...args]);
  const exited = new Promise((resolve) => child.on('close', resolve));
  const connection = createProtocolConnection(child.stdout, child.stdin);
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  const [published, logged, waiting] = [[], [], new Map()];
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    published.push(params);
    waiting.get(params.uri)?.(params.diagnostics);
  });
  connection.onNotification('window/logMessage', ({ message }) => logged.push(message));
  connection.listen();
  const initialized = await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities });

  /** A `‸` in the text is taken out, and is where the cursor stands. */
  function open(name, marked, languageId = 'plaintext') {
    const uri = name.includes(':') ? name : pathToFileURL(box.at(name)).href;
    const document = TextDocument.create(uri, languageId, 1, marked.replace('‸', ''));
    const textDocument = { uri };
    const position = document.positionAt(marked.indexOf('‸'));
    const change = (edits) => {
      const contentChanges = edits.map(({ range, newText }) => ({ range, text: newText }));
      const { version } = TextDocument.update(document, contentChanges, document.version + 1);
      return connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
    };
    const rangeOf = (text) => {
      const start = document.getText().indexOf(text);
      return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
    };
    const opened = { uri, languageId, version: 1, text: document.getText() };
    connection.sendNotification('textDocument/didOpen', { textDocument: opened });
    return {
      uri,
      change,
      rangeOf,
      text: (range) => document.getText(range),
      /** The next that are published. */
      diagnostics: () => new Promise((resolve) => waiting.set(uri, resolve)),
      replace: (text, newText) => change([{ range: rangeOf(text), newText }]),
      close: () => connection.sendNotification('textDocument/didClose', { textDocument }),
      hover: () => connection.sendRequest('textDocument/hover', { textDocument, position }),
      complete: () => connection.sendRequest('textDocument/completion', { textDocument, position }),
      actions: (range = { start: position, end: position }, only = undefined) =>
        connection.sendRequest('textDocument/codeAction', { textDocument, range, context: { diagnostics: [], only } }),
    };
  }
  return { box, child, connection, exited, initialized, published, logged, open };
}
