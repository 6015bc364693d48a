import fs from 'node:fs';
import path from 'node:path';
import { type Diagnostic, error, warning } from '../core/diagnostics/diagnostic.js';
import { readConfigFile } from '../core/host-config/config-file.js';
import { folderOwner, type IdentifyOptions } from '../core/host-config/identify.js';
import type { FoundSecret } from '../core/secrets/in-entry.js';
import { type FileSearchOptions, findFileSecrets, type ScannedFile } from '../core/secrets/in-file.js';
import { nameCredentials } from '../core/secrets/naming.js';
import { redact } from '../core/secrets/redact.js';
import { groupBy } from '../core/utilities.js';
import { type Commit, exposuresIn } from '../features/repair/rotation-list.js';
import { openRepository } from '../io/git/history.js';
import { usualNames } from '../io/workspace/config-reader.js';
import { configPathEndings } from '../io/workspace/find-files.js';
import { openProject } from '../io/workspace/project.js';
import type { ProjectOptions } from './api.js';
import { namedHost } from './targets.js';

interface HistoryOptions extends ProjectOptions {
  /** Only these files, which need not exist any more. By default, every config file at any depth. */
  readonly files?: readonly string[];
  readonly host?: string;
  /** Called with the number of file versions that have been read. */
  readonly onProgress?: (done: number, total: number) => void;
}

interface CommitRef {
  readonly commit: string;
  /** In UTC, as in `2026-01-31`. */
  readonly date: string;
}

/** One value in one file. The same value has the same variable in every file. */
export interface CommittedSecret {
  readonly variable: string;
  readonly provider: string | null;
  /** From the top of the repository. */
  readonly file: string;
  readonly server: string | null;
  readonly first: CommitRef;
  /** The newest commit that still holds it. */
  readonly last: CommitRef;
  /** A remote-tracking branch contains a commit that holds it. */
  readonly pushed: boolean;
  readonly inWorkTree: boolean;
}

export interface HistoryReport {
  readonly commits: number;
  readonly secrets: readonly CommittedSecret[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The credentials that any commit holds in a config file. It changes nothing. */
export async function repairHistory(options: HistoryOptions = {}): Promise<HistoryReport> {
  const project = openProject(options);
  const { cwd, machine } = project;
  const host = namedHost(options.host, 'target/unknown');
  const repository = await openRepository(cwd, machine.env);
  const commits = await repository.commits(
    options.files?.length
      ? options.files.map((file) => `:(literal)${file}`)
      : configPathEndings().map((ending) => `:(top,glob)**/${ending}`),
  );

  const versions = groupBy(
    commits.flatMap(({ changes }) => [...changes].filter(([, blob]) => blob)),
    ([, blob]) => blob ?? '',
  );
  const found = new Map<string, FoundSecret[]>();
  // From one version of a file to the next, most entries stay the same.
  const seen = new Map<string, FoundSecret[]>();
  const recall: FileSearchOptions['recall'] = (entry, search) => {
    const key = JSON.stringify(['target' in entry && entry.target.harness.id, entry.name, entry.value]);
    const secrets = seen.get(key) ?? search();
    seen.set(key, secrets);
    return secrets;
  };
  const readers = new Map<string, IdentifyOptions['readers']>();
  let [done, missing] = [0, 0];
  options.onProgress?.(done, versions.size);
  await repository.readBlobs([...versions.keys()], (blob, text) => {
    if (text === undefined) missing++;
    for (const file of new Set(versions.get(blob)?.map(([each]) => each))) {
      const config = readConfigFile(file, text ?? '', { host, readers: readers.get(file) });
      if (config.host) readers.set(file, config.host.readers);
      // A host's settings that hold no servers are no MCP config.
      if (config.kind === 'other' && !options.files?.length && folderOwner(file)) continue;
      // An old version's problems are not reported, so one that is past a limit is searched all the same.
      found.set(`${blob} ${file}`, findFileSecrets({ ...config, problems: [] }, { recall }));
    }
    options.onProgress?.(++done, versions.size);
  });
  const exposures = exposuresIn(commits, (file, blob) => found.get(`${blob} ${file}`) ?? []);

  const scanned = exposures.map(
    ({ secret, path: file }): ScannedFile => ({
      config: { kind: 'other', file, text: '', problems: [] },
      secrets: [secret],
    }),
  );
  const targets = exposures.flatMap(({ secret }) => secret.entry?.target ?? []);
  const settled = () => usualNames(project, false, { env: machine.env });
  const names = nameCredentials(scanned, { env: machine.env, targets, settled });
  const paths = new Set(exposures.map((each) => each.path));
  const current = new Map([...paths].map((file) => [file, workTreeText(path.join(repository.top, file))]));
  const secrets = exposures.map(({ secret, path: file, first, last, pushed }) => ({
    variable: names.get(secret.value) ?? secret.variable,
    provider: secret.provider ?? null,
    file,
    server: secret.server === undefined ? null : redact(secret.server, []),
    first: reference(first),
    last: reference(last),
    pushed,
    inWorkTree: [secret.value, JSON.stringify(secret.value).slice(1, -1)].some((form) =>
      current.get(file)?.includes(form),
    ),
  }));

  const diagnostics = secrets.map(toDiagnostic);
  if (repository.shallow) {
    const message =
      'This is a shallow clone, so older commits were not read. Run "git fetch --unshallow" and try again.';
    diagnostics.push(warning('history/shallow', message));
  }
  if (missing > 0) {
    const message = `This clone lacks ${missing} of the files' versions, which were not read. Try again in a full clone.`;
    diagnostics.push(warning('history/partial', message));
  }
  return { commits: commits.length, secrets, diagnostics };
}

function workTreeText(file: string): string {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : '';
}

function reference({ id, time }: Commit): CommitRef {
  return { commit: id, date: new Date(time * 1000).toJSON()?.slice(0, 10) ?? 'unknown' };
}

function toDiagnostic({ variable, provider, file, first, last, pushed }: CommittedSecret): Diagnostic {
  const [from, to] = [first, last].map(({ commit }) => commit.slice(0, 12));
  const commits = from === to ? `commit ${from}` : `commits ${from} to ${to}`;
  const reach = pushed ? 'and was pushed' : 'and in no remote-tracking branch';
  const message = `${variable} is in ${commits}, ${reach}. Rotate it${provider ? ` at ${provider}` : ''}.`;
  return error('secret/in-history', message, { file });
}
