import type { Command } from 'commander';
import type { UninstallOptions } from '../../../commands/api/options.js';
import { collect, examples } from '../help.js';
import { showInstall } from '../install-view.js';

interface Flags extends Omit<UninstallOptions, 'targets'> {
  readonly target?: string[];
  readonly json?: boolean;
}

export function addUninstallCommand(program: Command): void {
  program
    .command('uninstall')
    .description('Remove the entries that mcpform wrote, and nothing else')
    .option('-t, --target <target>', 'only from this HOST or HOST:SCOPE (repeatable)', collect)
    .option('-g, --global', 'use your own manifest, and the user scope')
    .option('--dry-run', 'show a redacted diff, and write nothing')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', examples('mcpform uninstall', 'mcpform uninstall --target claude-desktop'))
    .action(async ({ target, json, ...flags }: Flags) => {
      const { uninstall } = await import('../../../commands/install.js');
      showInstall(await uninstall({ ...flags, targets: target }), { json, planned: flags.dryRun });
    });
}
