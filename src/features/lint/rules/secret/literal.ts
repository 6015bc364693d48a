import { type Diagnostic, error } from '../../../../core/diagnostics/diagnostic.js';
import {
  type ConfigFile,
  type FileSecret,
  findFileSecrets,
  placesIn,
  spanInFile,
} from '../../../repair/find-in-file.js';
import { slotLabel, variableAdvice } from '../../advice.js';
import type { Finding, Rule } from '../../rule.js';
import type { HostFile } from '../../subjects.js';

export const literalSecret: Rule<HostFile> = {
  code: 'secret/literal',
  severity: 'error',
  anyHost: true,
  explanation:
    'A credential is written out in the file: in a server, in another key, or in a comment. `mcpform repair` moves ' +
    'it into a reference. If the file was ever shared, replace the credential too.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "notes-mcp", "env": { "DB_PASSWORD": "plum-otter-42" } } } }',
    good: '{ "mcpServers": { "notes": { "command": "notes-mcp", "env": { "DB_PASSWORD": "${DB_PASSWORD}" } } } }',
  },
  *check(host) {
    const { document } = host;
    const file = { file: document.file, text: document.text, isManifest: false, document, host, problems: [] };
    for (const secret of findFileSecrets(file)) yield findingOf(file, secret);
  },
};

function findingOf(file: ConfigFile, secret: FileSecret): Finding {
  const { provider, holder, entry, slot, variable, inDefault, inComment } = secret;
  const at = spanInFile(file, secret);
  const path = holder?.path ?? [];
  const what = `what looks like a credential${provider ? ` for ${provider}` : ''}`;
  const rotate = 'If the file was shared, replace the credential.';
  if (!entry || !slot || !holder) {
    return { message: `This ${inComment ? 'comment' : 'text'} holds ${what}. Remove it. ${rotate}`, path, at };
  }
  const advice = inDefault && !inDefault.isName ? 'Remove the default.' : variableAdvice(entry.target, slot, variable);
  const message = `${slotLabel(slot)} holds ${what}. ${advice} "mcpform repair" can do that. ${rotate}`;
  return { message, path, at };
}

/** A syntax error does not make a credential safe. */
export function secretsInUnparsedText(name: string, text: string, problems: readonly Diagnostic[]): Diagnostic[] {
  const file = { file: name, text, isManifest: false, problems };
  const placeOf = placesIn(file);
  return findFileSecrets(file).map((secret) =>
    error(literalSecret.code, findingOf(file, secret).message, { path: '$', ...placeOf(secret) }),
  );
}
