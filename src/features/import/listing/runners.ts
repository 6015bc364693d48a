// How each kind of package is started. The format leaves the command line to the client.

export interface Runner {
  readonly command: string;
  /** What always follows the command. */
  readonly start: readonly string[];
  readonly identifier: RegExp;
  /** Words that listings repeat, and that the command already has or must not have. */
  readonly dropped: readonly string[];
  /** The runner's options that a listing may set. Others could run something else than the pinned package. */
  readonly switches: readonly string[];
  readonly options: readonly string[];
  /** The option that names another package index, and the domain label of the usual one. */
  readonly index?: { readonly option: string; readonly usual: string };
}

export const PACKAGE_KINDS = ['npm', 'pypi', 'oci', 'nuget'] as const;
export type PackageKind = (typeof PACKAGE_KINDS)[number];

/** Options that open the machine to a container. */
export const HOST_ACCESS = ['-v', '--volume', '--mount', '--network', '--net'];

export const RUNNERS: Readonly<Record<PackageKind, Runner>> = {
  npm: {
    command: 'npx',
    start: ['-y'],
    identifier: /^(?:@[A-Za-z0-9][\w.-]*\/)?[A-Za-z0-9][\w.-]*$/,
    dropped: ['-y', '--yes'],
    switches: ['-q', '--quiet', '--silent', '--prefer-offline', '--ignore-scripts'],
    options: [],
    index: { option: '--registry', usual: 'npmjs' },
  },
  pypi: {
    command: 'uvx',
    start: [],
    identifier: /^[A-Za-z0-9][\w.-]*(?:\[[\w,-]+\])?$/,
    dropped: [],
    switches: ['-q', '--quiet', '--isolated', '--native-tls', '--no-cache', '--refresh'],
    options: ['-p', '--python', '--prerelease'],
    index: { option: '--index-url', usual: 'pypi' },
  },
  oci: {
    command: 'docker',
    start: ['run', '-i', '--rm'],
    identifier: /^[A-Za-z0-9][\w./:@-]*$/,
    dropped: ['run', '-i', '--interactive', '--rm', '-t', '-it'],
    switches: ['--init', '--read-only'],
    options: [
      ...HOST_ACCESS,
      ...['-e', '--env', '-p', '--publish', '-w', '--workdir', '-u', '--user', '-m', '--memory', '--cpus'],
      ...['--name', '--platform', '--pull', '--add-host', '--cap-drop', '--tmpfs'],
    ],
  },
  nuget: {
    command: 'dnx',
    start: [],
    identifier: /^[A-Za-z0-9][\w.-]*$/,
    dropped: ['-y', '--yes'],
    switches: ['--allow-roll-forward'],
    options: [],
    index: { option: '--source', usual: 'nuget' },
  },
};
