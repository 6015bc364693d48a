// Reads everything and works out every change. Nothing is written here.
import type { Diagnostic } from '../../core/diagnostics/diagnostic.js';
import type { EmptyForm } from '../../core/documents/document.js';
import { isEmpty, mapClaims, mergeOwned } from '../../core/plan/claim.js';
import { groupBy } from '../../core/utilities.js';
import { type FileChange, isChange } from '../../io/workspace/apply.js';
import { isGone, type Ledger, type Ownership, readLedger } from '../../io/workspace/ledger.js';
import { ledgerFiles } from '../../io/workspace/ledger-text.js';
import { type Selection, type ServerMap, serverMaps } from '../../io/workspace/server-maps.js';
import { launcherCopies } from './launcher-copies.js';
import { type FileInputs, type PreparedFile, prepareFile } from './prepare-file.js';

export interface Prepared {
  readonly files: readonly PreparedFile[];
  /** Why other files are left alone. */
  readonly refusals: readonly Diagnostic[];
  readonly launcher: readonly FileChange[];
  readonly lock: FileChange;
  /** Everything, in the order in which it must be written. */
  readonly changes: readonly FileChange[];
}

export function prepare(selection: Selection, inputs: FileInputs): Prepared {
  const { project, personal } = inputs;
  const ledger = readLedger(project);
  const maps = serverMaps(project, ledger, selection);
  const covered = maps.filter((map) => map.covered);
  const byFile = groupBy(covered, ({ real }) => real);
  const files: PreparedFile[] = [];
  const refusals: Diagnostic[] = [];
  for (const inFile of byFile.values()) {
    const result = prepareFile(inFile, maps, ledger.emptyForms.get(inFile[0].file) ?? [], inputs);
    if ('code' in result) refusals.push(result);
    else files.push(result);
  }
  const sections = files.flatMap((file) => file.sections);
  const launcher = launcherCopies(sections, ledger.launcher, project, personal.launcher);

  const final = ownershipAfter(ledger, maps, files, launcher.inPlugin);
  const last = ledgerFiles(ledger, final);
  const hostChanges = files.map(({ change }) => change);
  // The record goes first, naming both the old and the new entries, so that a run can be killed at any point.
  const meanwhile = hostChanges.some(isChange) && ownershipMeanwhile(ledger, maps, final);
  const first = meanwhile ? ledgerFiles(ledger, meanwhile) : last;
  const changes = [
    ...first,
    ...launcher.changes.filter(({ after }) => after !== undefined),
    ...hostChanges,
    ...launcher.changes.filter(({ after }) => after === undefined),
    ...last.map((change, index) => ({ ...change, before: first[index]?.after })),
  ];
  return { files, refusals, launcher: launcher.changes, lock: last[0], changes };
}

function ownershipAfter(
  ledger: Ledger,
  maps: readonly ServerMap[],
  files: readonly PreparedFile[],
  launcher: readonly string[],
): Ownership {
  const planned = new Map(files.flatMap(({ sections }) => sections.map(({ map, plan }) => [map, plan.owned])));
  const own = maps.map((map) => planned.get(map) ?? map.owned);
  const others = ledger.others.map((other) => {
    const map = maps.find((each) => each.others.includes(other));
    const taken = map && isGone(other) ? planned.get(map) : undefined;
    if (!taken) return other;
    const rest = mapClaims(
      other.owned,
      (claims, kind) => new Map([...claims].filter(([name]) => !taken[kind].has(name))),
    );
    return { ...other, owned: rest };
  });
  const emptyForms = new Map(ledger.emptyForms);
  for (const file of files) emptyForms.set(file.change.file, file.emptyForms);
  return { own, others, emptyForms, launcher };
}

/** The record to keep while files are being written. False if the final one will do, since nothing was owned before. */
function ownershipMeanwhile(ledger: Ledger, maps: readonly ServerMap[], final: Ownership): Ownership | false {
  if (maps.every(({ owned, others }) => isEmpty(owned) && others.length === 0)) return false;
  const own = final.own.map((owned, index) => mergeOwned(owned, maps[index]?.owned ?? owned));
  const emptyForms = new Map<string, readonly EmptyForm[]>(final.emptyForms);
  for (const [file, earlier] of ledger.emptyForms) {
    const all = [...(final.emptyForms.get(file) ?? []), ...earlier];
    emptyForms.set(file, [...new Map(all.map((form) => [JSON.stringify(form.path), form])).values()]);
  }
  return { own, others: ledger.others, emptyForms, launcher: [...new Set([...final.launcher, ...ledger.launcher])] };
}
