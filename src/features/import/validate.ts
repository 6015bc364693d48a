import { inspectManifest } from '../../core/manifest/parse.js';
import { serverData, variableData } from '../../core/manifest/print.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { findSecretsInData } from '../../core/secrets/in-data.js';
import type { Draft } from './draft.js';

/** Fails each draft that the manifest's loader would refuse, so that one bad entry does not spoil the manifest. */
export function validateDrafts(drafts: readonly Draft[], matrix: Matrix): void {
  const servers = Object.fromEntries(drafts.map(({ server }, index) => [`s${index}`, serverData(server)]));
  const { diagnostics } = inspectManifest('', JSON.stringify({ version: 1, servers }), matrix);
  for (const { code, message, path = '' } of diagnostics) {
    const [, index, key] = /^\$\.servers\.s(\d+)\.?(.*)/s.exec(path) ?? [];
    const concerned = index === undefined ? drafts : [drafts[Number(index)]];
    for (const draft of concerned) draft?.notes.fail(code, key ? `In ${key}: ${message}` : message);
  }
  for (const { variables, notes } of drafts) {
    const declarations = [...variables].map(([name, variable]) => variableData(name, variable) ?? null);
    if (findSecretsInData(declarations).length > 0)
      notes.fail(
        'secret/literal',
        'The description or command of one of its variables holds a credential. Remove that.',
      );
  }
}
