import { error, Failure, orFail } from '../core/diagnostics/diagnostic.js';
import { didYouMean } from '../core/diagnostics/suggest.js';
import { readDocument } from '../core/documents/read.js';
import { wasAdded } from '../core/manifest/added-variables.js';
import { removeFromManifest } from '../core/manifest/edit.js';
import { parseManifest } from '../core/manifest/parse.js';
import { redact } from '../core/secrets/redact.js';
import { manifestNotFound } from '../io/workspace/load.js';
import { openProject } from '../io/workspace/project.js';
import {
  type EditOptions,
  type EditReport,
  editAndInstall,
  variableReport,
  variablesRead,
} from './add/edit-and-install.js';

/** Takes a server out of the manifest, and then installs. */
export function remove(name: string, options: EditOptions = {}): Promise<EditReport> {
  const project = openProject(options);
  return editAndInstall(project, options, (file, text) => {
    if (text === undefined) throw manifestNotFound(project);
    const manifest = orFail(parseManifest(file, text));
    const server = manifest.servers.find((each) => each.name === name);
    if (!server) {
      const names = manifest.servers.map((each) => each.name);
      const advice = didYouMean(name, names) || ' "mcpform status" lists them.';
      throw new Failure(error('remove/unknown-name', `No server is called "${redact(name, [])}".${advice}`, { file }));
    }
    const document = orFail(readDocument(file, 'yaml', text));
    const stillRead = new Set(manifest.servers.filter((each) => each !== server).flatMap(variablesRead));
    const variables = variablesRead(server).filter((each) => !stillRead.has(each) && wasAdded(document, each));
    return {
      text: orFail(removeFromManifest(file, text, { servers: [name], variables })),
      server,
      variables: variables.map((each) => variableReport(manifest, each)),
      diagnostics: [],
    };
  });
}
