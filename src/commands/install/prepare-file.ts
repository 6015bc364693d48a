// One host file: from the text that it has to the text that it should have.

import fs from 'node:fs';
import path from 'node:path';
import { type Diagnostic, error } from '../../core/diagnostics/diagnostic.js';
import { Failure, orFail } from '../../core/diagnostics/failure.js';
import type { Document, EmptyForm } from '../../core/documents/document.js';
import { splice } from '../../core/documents/splice.js';
import { undeclaredVariable } from '../../core/manifest/read-variables.js';
import { mapClaims, mergeOwned } from '../../core/plan/claim.js';
import { planSection } from '../../core/plan/plan-section.js';
import type { PlanContext, Section, SectionPlan, Wanted } from '../../core/plan/section.js';
import { seedsOf, wantedPrompts, wantedServers } from '../../core/plan/wanted.js';
import { isGitIgnored } from '../../io/git/ignore.js';
import type { FileChange } from '../../io/workspace/apply.js';
import { digest } from '../../io/workspace/digest.js';
import { isGone } from '../../io/workspace/ledger.js';
import { loadDocument } from '../../io/workspace/load.js';
import { checkForm, checkHiding, checkMerges } from '../../io/workspace/neighbours.js';
import { leavesProject, shownAs } from '../../io/workspace/project.js';
import { readersOf, type ServerMap } from '../../io/workspace/server-maps.js';
import { checkComments, checkNotation } from './check-notation.js';
import type { Run } from './run.js';
import { currentValue, isKept } from './variable-values.js';

export interface PreparedSection {
  readonly map: ServerMap;
  readonly section: Section;
  readonly plan: SectionPlan;
}

export interface PreparedFile {
  readonly document: Document;
  readonly sections: readonly PreparedSection[];
  readonly change: FileChange & { readonly after: string | undefined };
  readonly emptyForms: readonly EmptyForm[];
  readonly diagnostics: readonly Diagnostic[];
}

/** `maps` all lie in one real file. A diagnostic in place of a result is the reason why the file is left alone. */
export function prepareFile(
  maps: readonly [ServerMap, ...ServerMap[]],
  allMaps: readonly ServerMap[],
  emptyForms: readonly EmptyForm[],
  run: Run,
): PreparedFile | Diagnostic {
  const { project } = run;
  const [{ file, real }] = maps;
  const readers = maps.flatMap(readersOf);
  const [target] = readersOf(maps[0]);
  const refuse = (code: string, message: string): Diagnostic => error(code, message, { file: shownAs(project, file) });
  const projectFiles = maps.filter((map) => map.owned.target.scope.committed).map((map) => map.file);
  if (projectFiles.some((each) => leavesProject(project, each))) {
    return refuse(
      'file/outside-project',
      'This path links out of the project, so it is left alone. Make it a plain file.',
    );
  }
  if (readers.some(({ harness }) => harness.format !== target.harness.format)) {
    return refuse(
      'file/two-formats',
      'Links make this one file the config of hosts with different formats. Remove them.',
    );
  }

  const document = loadDocument(project, file, target.harness.format);
  const isWanted = maps.some(({ wantedBy }) => wantedBy.length > 0);
  const misshapen = isWanted && checkForm(file, document, target, run.matrix, project);
  if (misshapen) return misshapen;
  const context: PlanContext = {
    ...project,
    force: run.force,
    digest,
    isSecret: (name) => (run.manifest.variables.get(name) ?? undeclaredVariable(name)).secret,
    isKept: (value, server) => isKept(value, server, run),
  };
  const sections = maps.map((map) => {
    const section = sectionOf(map, allMaps, document, run);
    return { map, section, plan: planSection(section, context) };
  });
  const wanted = sections.flatMap(({ section }) => section.wanted);
  const edits = sections.flatMap(({ plan }) => plan.edits);
  const diagnostics = sections.flatMap(({ plan }) => plan.diagnostics);
  const before = document.absent ? undefined : document.text;
  const holdsSecrets = wanted.some(({ compiled, inlined }) => compiled.entry && inlined?.length);
  if (holdsSecrets && projectFiles.length > 0 && !isGitIgnored(project, real)) {
    return refuse(
      'secret/not-ignored',
      '--inline-secrets writes only to files that git ignores. Add it to .gitignore.',
    );
  }
  if (edits.length === 0) {
    const change = {
      file,
      before,
      after: before,
      mode: 0o600,
      newMode: holdsSecrets && !run.committedOnly && isOpenToOthers(real),
    };
    return { document, sections, change, emptyForms, diagnostics };
  }
  if (document.absent) {
    const hiding = run.force ? undefined : checkHiding(file, wanted, run.matrix, project);
    if (hiding) return hiding;
    if (target.harness.plugin && !run.manifest.plugin?.name) {
      const message = `${document.file} does not exist yet, and a plugin needs a name. Add "plugin: { name: … }".`;
      throw new Failure(error('manifest/plugin-name', message, run.manifest.place(['plugin'])));
    }
  }
  const spliced = orFail(splice(document, edits, emptyForms));
  const lost = run.force ? undefined : checkComments(document, spliced.text ?? '', run);
  if (lost) return lost;
  const notation = checkNotation(document, readers);
  const after = notation.dropsBom ? spliced.text?.slice(1) : spliced.text;
  const isPrivate = holdsSecrets || (document.absent && projectFiles.length === 0);
  const change = { file, before, after, mode: isPrivate ? 0o600 : undefined };
  return {
    document,
    sections,
    change,
    emptyForms: spliced.emptyForms,
    diagnostics: [...diagnostics, ...notation.diagnostics],
  };
}

function isOpenToOthers(file: string): boolean {
  return process.platform !== 'win32' && (fs.statSync(file).mode & 0o077) !== 0;
}

function sectionOf(map: ServerMap, allMaps: readonly ServerMap[], document: Document, run: Run): Section {
  const { manifest, project, personal } = run;
  const readers = readersOf(map);
  const dropped = map.wantedBy.length === 0;
  const file = path.relative(project.root, map.file).replaceAll(path.sep, '/');
  const inline = run.inlineSecrets ? (name: string) => currentValue(name, run) : undefined;
  let wanted: readonly Wanted[] = [];
  if (!dropped) wanted = wantedServers(manifest, readers, { variables: manifest.variables, personal, file }, inline);
  if (run.selection.removing) wanted = wanted.filter(({ server }) => map.owned.servers.has(server.name));
  for (const reader of run.committedOnly ? [] : map.wantedBy) wanted = checkMerges(wanted, reader, allMaps, project);

  // A project that has moved finds its entries recorded under the old path, and takes them over.
  const names = new Set(wanted.map(({ server }) => server.name));
  const inherited = map.others
    .filter(isGone)
    .map(({ owned }) => mapClaims(owned, (claims) => new Map([...claims].filter(([name]) => names.has(name)))));
  return {
    document,
    path: map.path,
    readers,
    dropped,
    wanted,
    prompts: wantedPrompts(manifest, wanted, readers[0]),
    seeds: seedsOf(manifest, readers[0]),
    owned: inherited.reduce(mergeOwned, map.owned),
    others: map.others.filter((other) => !isGone(other)),
  };
}
