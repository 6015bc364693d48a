import { Command } from 'commander';
import { version } from '../../../package.json';
import { addAddCommand } from './commands/add.js';
import { addCompletionCommand } from './commands/completion.js';
import { addImportCommand } from './commands/import.js';
import { addInitCommand } from './commands/init.js';
import { addInstallCommand } from './commands/install.js';
import { addLintCommand } from './commands/lint.js';
import { addLspCommand } from './commands/lsp.js';
import { addMatrixCommand } from './commands/matrix.js';
import { addMeasureCommand } from './commands/matrix-measure.js';
import { addRemoveCommand } from './commands/remove.js';
import { addRepairCommand } from './commands/repair.js';
import { addRunCommand } from './commands/run.js';
import { addSearchCommand } from './commands/search.js';
import { addSecretCommand } from './commands/secret.js';
import { addStatusCommand } from './commands/status.js';
import { addUninstallCommand } from './commands/uninstall.js';
import { addVerifyCommand } from './commands/verify.js';
import { addWebCommand } from './commands/web.js';
import { examples } from './help.js';

/** Each command's file holds its flags and help, and imports its work only when it runs. */
export function createProgram(): Command {
  const program = new Command('mcpform')
    // `main` reports mistakes. Commands take these two settings over as they are added.
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .description("Compile one manifest of MCP servers into every host's config, with no secret in any file.")
    .version(version)
    .addHelpText('after', examples('mcpform init', 'mcpform install', 'mcpform verify', 'mcpform install --help'));
  addInitCommand(program);
  addImportCommand(program);
  addAddCommand(program);
  addRemoveCommand(program);
  addSearchCommand(program);
  addInstallCommand(program);
  addUninstallCommand(program);
  addStatusCommand(program);
  addSecretCommand(program);
  addRepairCommand(program);
  addLintCommand(program);
  addVerifyCommand(program);
  addMeasureCommand(addMatrixCommand(program));
  addRunCommand(program);
  addLspCommand(program);
  addWebCommand(program);
  addCompletionCommand(program);
  return program;
}
