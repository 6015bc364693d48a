export interface ProjectOptions {
  /** Where to start looking for the manifest. The current folder by default. */
  readonly cwd?: string;
  /** The environment, which also says where the home folder is. The process's by default. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Use the user's own manifest. */
  readonly global?: boolean;
}

export interface TargetOptions extends ProjectOptions {
  /** `HOST` or `HOST:SCOPE`. They replace the manifest's targets, and other targets' files are left alone. */
  readonly targets?: readonly string[];
}

export interface UninstallOptions extends TargetOptions {
  /** Write nothing, and put a diff in the report. */
  readonly dryRun?: boolean;
}

export interface InstallOptions extends UninstallOptions {
  /** Write nothing, and report each change as an error. Covers project files, unless `targets` or `global` is given. */
  readonly check?: boolean;
  /** Take over entries that are in conflict. */
  readonly force?: boolean;
  /** Write values in place of references. */
  readonly inlineSecrets?: boolean;
}

export interface LintOptions extends ProjectOptions {
  /** None means the manifest and every host config found. `-` stands for `input`. */
  readonly files?: readonly string[];
  readonly input?: string | undefined;
  /** `HOST` or `HOST:SCOPE`. With no files, only that host's are checked. */
  readonly host?: string | undefined;
}
