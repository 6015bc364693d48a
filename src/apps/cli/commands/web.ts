import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CliCommand, JsonFlag } from '../command.js';
import { printReport } from '../output.js';

export function addWebCommand(program: CliCommand): void {
  program
    .command('web')
    .description('Print the path of a page that checks and converts configs in a browser, offline')
    .jsonOption()
    .examples('xdg-open "$(mcpform web)"')
    .action((flags: JsonFlag) => {
      const page = path.join(__dirname, 'mcpform.html');
      const report = { path: page, url: pathToFileURL(page).href, diagnostics: [] };
      printReport(report, flags, () => [page]);
    });
}
