import type { CliCommand } from '../command.js';

export function addLspCommand(program: CliCommand): void {
  program
    .command('lsp')
    .description('Start the language server, for an editor to talk to')
    .option('--stdio', 'use standard input and output (the default)')
    // The protocol library reads this one from the process's arguments.
    .option('--clientProcessId <pid>', 'exit when this process has ended')
    .examples('mcpform lsp --stdio')
    .action(async () => (await import('../../lsp/server.js')).serve());
}
