import { type Diagnostic, error, type Place } from '../diagnostics/diagnostic.js';
import { isList, member } from '../documents/json-value.js';
import type { TextFinding } from '../secrets/detect.js';
import { findSecretsInComments } from '../secrets/in-comments.js';
import { type DataFinding, findSecretsInData } from '../secrets/in-data.js';
import { hideSpans, redact } from '../secrets/redact.js';
import { credentialsIn } from '../secrets/wrapped.js';
import type { Reader } from './reader.js';

const CODE = 'secret/literal';

/** Looks at the whole file, so that a credential is found under a mistyped key and in a comment too. */
export function reportLiteralSecrets(reader: Reader): void {
  const { document } = reader;
  const servers = member(document.value, 'servers');
  const isIgnored = (name: string | number | undefined): boolean => {
    const codes = member(member(servers, name ?? ''), 'ignore');
    return isList(codes) && codes.includes(CODE);
  };
  const report = ({ provider }: TextFinding, advice: string, place: Place): void => {
    const what = provider ? `a credential for ${provider}` : 'a credential';
    reader.diagnostics.push(error(CODE, `This looks like ${what}. ${advice}`, place));
  };

  for (const finding of findSecretsInData(document.value, { numberText: (path) => reader.source(path) })) {
    const { path, text } = finding;
    if (path[0] === 'servers' && isIgnored(path[1])) continue;
    const place = text === undefined ? document.place(path, 'key') : reader.placeWithin(text, finding, path);
    report(finding, adviceFor(finding), place);
  }
  for (const finding of findSecretsInComments(document)) {
    const { start, end } = finding;
    const members = document.outline()?.children?.get('servers')?.members;
    const server = members?.find((each) => each.start <= start && !document.text.slice(each.end, start).includes('\n'));
    if (server && isIgnored(server.step)) continue;
    report(finding, 'Remove it from the comment.', { ...document.placeOf({ start, end }), path: '$' });
  }
}

function adviceFor({ path, text, variable, inDefault }: DataFinding): string {
  if (path[0] !== 'servers' || text === undefined) return 'Remove it: the manifest is meant to be shared.';
  const otherwise = `If it is none, add "ignore: [${CODE}]" to the server.`;
  if (path[2] === 'extra') return `Write the host's own reference to a variable instead. ${otherwise}`;
  const change = inDefault && !inDefault.isName ? 'Remove the default' : `Write \${${variable}} instead`;
  return `${change}, and set ${variable} in the environment or with "mcpform secret set ${variable}". ${otherwise}`;
}

/** Messages and paths repeat keys and names, and someone may have pasted a credential there. */
export function withoutSecrets(diagnostic: Diagnostic): Diagnostic {
  const { message, path } = diagnostic;
  const hidden = message.replace(/"([^"]*)"/g, (_, quoted) => `"${redact(quoted, [])}"`);
  return { ...diagnostic, message: hideSpans(hidden, credentialsIn(hidden)), ...(path && { path: redact(path, []) }) };
}
