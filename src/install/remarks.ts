// The compiler's remarks, as diagnostics that point into the manifest.
import type { Remark } from '../compile/compiled.js';
import { valueHazards } from '../compile/hazards.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { targetLabel } from '../matrix/target.js';
import type { Section, Wanted } from '../plan/section.js';
import { isMeantFor } from '../plan/wanted.js';
import type { Run } from './run.js';

export function placedRemarks(sections: readonly Section[], run: Run): Diagnostic[] {
  const byMessage = new Map<string, Diagnostic>();
  for (const section of sections) {
    for (const wanted of section.wanted) {
      const { name, ignore } = wanted.server;
      for (const { path, ...remark } of remarksOn(wanted, section, run)) {
        // A refusal always shows: the server is missing from the file because of it.
        if (remark.severity !== 'error' && ignore.includes(remark.code)) continue;
        byMessage.set(remark.message, { ...remark, ...run.manifest.place(['servers', name, ...path]) });
      }
    }
  }
  return [...byMessage.values()];
}

function remarksOn({ server, compiled, inlined }: Wanted, { readers, document }: Section, run: Run): readonly Remark[] {
  if (!compiled.entry) return compiled.remarks;
  const remarks = [...compiled.remarks];
  for (const reader of readers) {
    if (!run.committedOnly && !inlined?.length) {
      remarks.push(...valueHazards(server, compiled, reader.harness, run.project.machine.env));
    }
    if (isMeantFor(server, reader)) continue;
    const message = `"${server.name}" is not meant for ${targetLabel(reader)}, which gets it all the same, since it also reads ${document.file}.`;
    remarks.push({ code: 'target/shared-file', severity: 'warning', message, path: ['targets'] });
  }
  return remarks;
}
