import type { ErrorCode } from '../../core/diagnostics/codes.js';
import { formatPath } from '../../core/diagnostics/position.js';
import { inspectManifest } from '../../core/manifest/parse.js';
import { serverData, variableData } from '../../core/manifest/print.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { findSecretsInData } from '../../core/secrets/in-entry.js';
import type { Draft } from './draft.js';

/** Fails each draft that the manifest's loader would refuse, so that one bad entry does not spoil the manifest. */
export function validateDrafts(drafts: readonly Draft[], matrix: Matrix): void {
  for (const { server, variables, notes } of drafts) {
    const text = JSON.stringify({ version: 1, servers: { server: serverData(server) } });
    for (const { code, message, path = '' } of inspectManifest('', text, matrix).diagnostics) {
      const key = path.slice(formatPath(['servers', 'server']).length + 1);
      notes.fail(code as ErrorCode, key ? `In ${key}: ${message}` : message);
    }
    const declarations = [...variables].map(([name, variable]) => variableData(name, variable) ?? null);
    if (findSecretsInData(declarations).length > 0)
      notes.fail(
        'secret/literal',
        'The description or command of one of its variables holds a credential. Remove that.',
      );
  }
}
