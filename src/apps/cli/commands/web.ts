import path from 'node:path';
import type { Command } from 'commander';
import { examples } from '../help.js';
import { printJson, printLines } from '../output.js';

export function addWebCommand(program: Command): void {
  program
    .command('web')
    .description('Print the path of a page that checks and converts configs in a browser, offline')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', examples('xdg-open "$(mcpform web)"'))
    .action(async (options: { json?: boolean }) => {
      const page = path.join(__dirname, 'mcpform.html');
      if (!options.json) return printLines([page]);
      const { pathToFileURL } = await import('node:url');
      printJson({ path: page, url: pathToFileURL(page).href, diagnostics: [] });
    });
}
