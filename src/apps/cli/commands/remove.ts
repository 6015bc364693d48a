import type { Command } from 'commander';
import { type EditFlags, showEdit, withEditFlags } from '../edit-view.js';
import { examples } from '../help.js';

export function addRemoveCommand(program: Command): void {
  withEditFlags(program.command('remove'))
    .description('Take a server out of the manifest, then install')
    .argument('<name>', 'its name in the manifest')
    .addHelpText('after', examples('mcpform remove notes'))
    .action(async (name: string, flags: EditFlags) => {
      const { remove } = await import('../../../commands/remove.js');
      const report = await remove(name, { ...flags, targets: flags.target });
      const declarations = report.variables.map((variable) => variable.name).join(', ');
      const verb = flags.dryRun ? 'Would remove' : 'Removed';
      showEdit(report, flags, [`${verb} ${name} from ${report.manifest}${declarations && `, with ${declarations}`}.`]);
    });
}
