import { type Command, Option } from 'commander';
import type { Transport } from '../../../core/template/launch.js';
import type { Via } from '../../../features/import/listing/convert.js';
import { PACKAGE_KINDS } from '../../../features/import/listing/runners.js';
import { type EditFlags, serverLines, showEdit, withEditFlags } from '../edit-view.js';
import { collect, examples } from '../help.js';

interface Flags extends EditFlags {
  readonly env?: string[];
  readonly url?: string;
  readonly header?: string[];
  readonly transport?: Transport;
  readonly from?: string;
  readonly registry?: string;
  readonly via?: Via;
  readonly with?: string[];
}

export function addAddCommand(program: Command): void {
  const add = program
    .command('add')
    .description('Add a server to the manifest, then install')
    .usage('[options] <name> [-- command...]')
    .argument('<name>', 'its name in the manifest')
    .argument('[command...]', 'after --, the command that starts it')
    .option('-e, --env <KEY=VALUE>', "a variable of the command's environment (repeatable)", collect)
    .option('--url <url>', 'the address of a remote server')
    .option('-H, --header <header>', "'Name: value', to send to --url (repeatable)", collect)
    .addOption(new Option('--transport <transport>', 'how to reach --url').choices(['http', 'sse', 'ws']))
    .option('--from <file>', 'a server.json or a JSON snippet from a README; - is standard input')
    .option('--registry <id>', 'a listing in the MCP Registry, as ID or ID@VERSION')
    .addOption(
      new Option('--via <kind>', "which of a listing's packages or remotes to use").choices([
        ...PACKAGE_KINDS,
        'remote',
      ]),
    )
    .option('--with <setting>', "one of a listing's optional settings to include (repeatable)", collect);
  withEditFlags(add)
    .addHelpText(
      'after',
      examples(
        "mcpform add notes --env 'API_KEY=${NOTES_TOKEN}' -- npx -y @example/notes-mcp",
        "mcpform add tracker --url https://mcp.example.com/mcp --header 'Authorization: Bearer ${TRACKER_TOKEN}'",
        'mcpform add notes --from - < snippet.json',
        'mcpform add notes --registry com.example/notes --dry-run',
      ),
    )
    .action(async (name: string, command: string[], flags: Flags) => {
      const { add } = await import('../../../commands/add.js');
      const { global, install, dryRun, target: targets } = flags;
      const report = await add(
        name,
        { ...flags, command, headers: flags.header },
        { global, install, dryRun, targets },
      );
      const heading = `${dryRun ? 'Would add' : 'Added'} ${name} to ${report.manifest}:`;
      showEdit(report, flags, [heading, ...serverLines(report.server, report.variables)]);
    });
}
