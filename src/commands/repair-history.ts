import fs from 'node:fs';
import path from 'node:path';
import { type Diagnostic, error, warning } from '../core/diagnostics/diagnostic.js';
import type { IdentifyOptions } from '../core/host-config/identify.js';
import { MATRIX } from '../core/matrix/built-in.js';
import { redact } from '../core/secrets/redact.js';
import { assignVariables } from '../features/repair/assign-variables.js';
import {
  type FileSecret,
  findFileSecrets,
  readConfigFile,
  type SearchOptions,
} from '../features/repair/find-in-file.js';
import { groupBy } from '../features/repair/group-by.js';
import { type Commit, configPathEndings, exposuresIn } from '../features/repair/rotation-list.js';
import { openRepository } from '../io/git/history.js';
import { openProject } from '../io/workspace/project.js';
import type { ProjectOptions } from './api/options.js';
import { namedHost } from './repair/files.js';

export interface HistoryOptions extends ProjectOptions {
  /** Only these files, which need not exist any more. By default, every config file at any depth. */
  readonly files?: readonly string[];
  readonly host?: string;
  /** Hears how many versions of the files have been read. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface CommitRef {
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
  const { cwd, machine } = openProject(options);
  const identify = { matrix: MATRIX, host: namedHost(options.host, MATRIX) };
  const repository = await openRepository(cwd, machine.env);
  const commits = await repository.commits(
    options.files?.length
      ? options.files.map((file) => `:(literal)${file}`)
      : configPathEndings(MATRIX).map((ending) => `:(top,glob)**/${ending}`),
  );

  const versions = groupBy(
    commits.flatMap(({ changes }) => [...changes].filter(([, blob]) => blob)),
    ([, blob]) => blob ?? '',
  );
  const found = new Map<string, FileSecret[]>();
  // From one version of a file to the next, most entries stay the same.
  const seen = new Map<string, FileSecret[]>();
  const recall: SearchOptions['recall'] = (entry, search) => {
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
      const config = readConfigFile(file, text ?? '', { ...identify, readers: readers.get(file) });
      if (config.host) readers.set(file, config.host.readers);
      // An old version's problems are not reported, so one that is past a limit is searched all the same.
      found.set(`${blob} ${file}`, findFileSecrets({ ...config, problems: [] }, { recall }));
    }
    options.onProgress?.(++done, versions.size);
  });
  const exposures = exposuresIn(commits, (file, blob) => found.get(`${blob} ${file}`) ?? []);

  const config = { file: '', text: '', isManifest: false, problems: [] };
  const scanned = { config, secrets: exposures.map(({ secret }) => secret) };
  const variables = assignVariables([scanned], { env: machine.env, stored: new Map() });
  const current = new Map(
    [...new Set(exposures.map((each) => each.path))].map((file) => [
      file,
      workTreeText(path.join(repository.top, file)),
    ]),
  );
  const secrets = exposures.map(({ secret, path: file, first, last, pushed }) => ({
    variable: variables.get(secret.value)?.name ?? secret.variable,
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
    diagnostics.push(
      warning(
        'history/shallow',
        'This is a shallow clone, so older commits were not read. Run "git fetch --unshallow" and try again.',
      ),
    );
  }
  if (missing > 0) {
    diagnostics.push(
      warning(
        'history/partial',
        `This clone lacks ${missing} of the files' versions, which were not read. Try again in a full clone.`,
      ),
    );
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
  return error(
    'secret/in-history',
    `${variable} is in ${commits}, ${reach}. Rotate it${provider ? ` at ${provider}` : ''}.`,
    { file },
  );
}
