import type { Command } from 'commander';
import type { InstallOptions } from '../../../commands/api/options.js';
import { collect, examples } from '../help.js';
import { showInstall } from '../install-view.js';

interface Flags extends Omit<InstallOptions, 'targets'> {
  readonly target?: string[];
  readonly json?: boolean;
}

export function addInstallCommand(program: Command): void {
  program
    .command('install')
    .description("Write the manifest's servers into each target's config")
    .option('-t, --target <target>', "HOST or HOST:SCOPE, in place of the manifest's targets (repeatable)", collect)
    .option('-g, --global', 'use your own manifest, and the user scope')
    .option('--dry-run', 'show a redacted diff, and write nothing')
    .option('--check', 'write nothing, and exit with 1 if a project file differs from the manifest')
    .option('--force', 'take over entries that mcpform did not write, or that were edited')
    .option('--inline-secrets', 'write values in place of references, to files that git ignores')
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      examples(
        'mcpform install',
        'mcpform install --target cursor --target codex:user --dry-run',
        'mcpform install --check',
      ),
    )
    .action(async ({ target, json, ...flags }: Flags) => {
      const { install } = await import('../../../commands/install.js');
      showInstall(await install({ ...flags, targets: target }), { json, planned: flags.dryRun || flags.check });
    });
}
