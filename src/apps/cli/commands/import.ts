import { type Command, Option } from 'commander';
import type { ImportOptions } from '../../../commands/import.js';
import { examples } from '../help.js';
import { showImport } from '../import-view.js';

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('Add the servers of existing configs to the manifest')
    .argument('[file...]', "hosts' configs or an apm.yml; by default, all that are found in the project")
    .option('--host <host>', 'whose files these are, as HOST or HOST:SCOPE')
    .option('--force', "replace servers that differ, and let install drop a secret's only copy");
  withImportOptions(command)
    .addHelpText(
      'after',
      examples('mcpform import', 'mcpform import .cursor/mcp.json --save', 'mcpform import old.json --host vscode'),
    )
    .action(async (files: string[], { json, ...flags }: ImportOptions & { json?: boolean }) => {
      const { importServers } = await import('../../../commands/import.js');
      showImport(importServers({ ...flags, files }), { json, dryRun: flags.dryRun });
    });
}

export function withImportOptions(command: Command): Command {
  return command
    .option('--save', 'put the credentials that are found in your store')
    .addOption(
      new Option('--store <store>', 'where --save keeps them').choices(['keychain', 'file']).default('keychain'),
    )
    .option('-g, --global', 'use your own manifest and configs')
    .option('--dry-run', 'show the manifest, and write nothing')
    .option('--json', 'print the report as JSON');
}
