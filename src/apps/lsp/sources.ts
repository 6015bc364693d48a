// Turns an open document into what the analysis needs. Other files are read from the editor if they are open there.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Remark } from '../../core/compile/compiled.js';
import { Failure } from '../../core/diagnostics/failure.js';
import type { Manifest } from '../../core/manifest/manifest.js';
import { inspectManifest } from '../../core/manifest/parse.js';
import { MATRIX } from '../../core/matrix/built-in.js';
import { targetsAt } from '../../core/matrix/locate.js';
import type { Source } from '../../features/editor/source.js';
import { Memo } from '../../features/lint/memo.js';
import { readText } from '../../io/files/read-text.js';
import { openProject } from '../../io/workspace/project.js';

const CONFIG_NAME = /\.(?:jsonc?|toml|ya?ml)$/i;

export class Sources {
  /** Typing in a host's file does not read its manifest anew. */
  #last: { readonly text: string; readonly manifest: Manifest | undefined } | undefined;
  readonly #remarks = new Memo<readonly Remark[]>();

  constructor(private readonly openDocuments: () => readonly TextDocument[]) {}

  /** Undefined for what cannot be a config, such as a README that quotes one. */
  of(document: TextDocument): Source | undefined {
    const text = document.getText();
    const file = pathOf(document.uri);
    if (file === undefined) {
      const name = /[^/:]*$/.exec(document.uri)?.[0] ?? '';
      const named = [name, `untitled.${document.languageId}`].find((each) => CONFIG_NAME.test(each));
      return named ? { file: named, text, options: { matrix: MATRIX } } : undefined;
    }
    const site = openProject({ cwd: path.dirname(file) });
    if (!CONFIG_NAME.test(file) && targetsAt(MATRIX, file, site).length === 0) return undefined;
    const isOwn = path.basename(file) === path.basename(site.manifestFile);
    const manifest = isOwn ? undefined : this.#manifest(site.manifestFile);
    const readFile = (at: string): string | undefined => this.#read(at);
    return { file, text, options: { matrix: MATRIX, path: file, site, manifest, readFile, remarks: this.#remarks } };
  }

  #manifest(file: string): Manifest | undefined {
    const text = this.#read(file);
    if (text === undefined) return undefined;
    if (this.#last?.text !== text) this.#last = { text, manifest: inspectManifest(file, text, MATRIX).manifest };
    return this.#last.manifest;
  }

  #read(file: string): string | undefined {
    const open = this.openDocuments().find(({ uri }) => pathOf(uri) === file);
    try {
      return open?.getText() ?? readText(file);
    } catch (thrown) {
      if (thrown instanceof Failure) return undefined;
      throw thrown;
    }
  }
}

/** VS Code opens the user's own `mcp.json` under a scheme of its own. */
function pathOf(uri: string): string | undefined {
  const url = uri.replace(/^vscode-userdata:/, 'file:');
  return url.startsWith('file:') ? fileURLToPath(url) : undefined;
}
