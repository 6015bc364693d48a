import type { Command } from 'commander';
import type { InitOptions } from '../../../commands/import.js';
import { examples } from '../help.js';
import { showImport } from '../import-view.js';
import { withImportOptions } from './import.js';

interface Flags extends InitOptions {
  readonly yes?: boolean;
  readonly json?: boolean;
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('Make a manifest from the configs that you have')
    .option('-y, --yes', 'ask nothing: import every config, and target the hosts that they are for');
  withImportOptions(command)
    .addHelpText('after', examples('mcpform init', 'mcpform init --yes --save', 'mcpform init --global'))
    .action(async ({ yes, json, ...flags }: Flags) => {
      const { init } = await import('../../../commands/import.js');
      const asks = !yes && !json && process.stdin.isTTY && process.stdout.isTTY;
      const options = asks ? await (await import('../init-questions.js')).askInitQuestions(flags) : flags;
      showImport(init(options), { json, dryRun: flags.dryRun });
    });
}
