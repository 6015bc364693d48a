import type { SecretReport } from '../../../commands/secret.js';
import { error, Failure } from '../../../core/diagnostics/diagnostic.js';
import { thisMachine } from '../../../io/files/this-machine.js';
import type { StoreKind } from '../../../io/store/read.js';
import type { CliCommand, JsonFlag } from '../command.js';
import { columnWidth, type Line, printDiagnostics, printReport } from '../output.js';

interface SetFlags extends JsonFlag {
  readonly store: StoreKind;
  readonly fromEnv?: boolean;
}

const PLACES = { keychain: 'the keychain', file: 'the secrets file' } as const;

export function addSecretCommand(program: CliCommand): void {
  const secret = program
    .command('secret')
    .description('Keep the values that the launcher gives to servers')
    .examples('mcpform secret set NOTES_TOKEN', 'mcpform secret list');

  secret
    .command('set')
    .description('Store a value, read from a hidden prompt or standard input')
    .argument('<name>', 'the name of the variable')
    .choiceOption('--store <store>', 'where to keep it', Object.keys(PLACES), 'keychain')
    .option('--from-env', 'take the value from the environment variable of that name')
    .jsonOption()
    // Commander would quote what it does not expect, and here that is likely to be the value.
    .allowExcessArguments()
    .allowUnknownOption()
    .examples('mcpform secret set NOTES_TOKEN', 'mcpform secret set NOTES_TOKEN --store file < token.txt')
    .action(async (name: string, flags: SetFlags, { args }: CliCommand) => {
      if (args.length > 1) {
        const message =
          "secret set takes one name and the options in --help. Give the value at the prompt or on standard input; if you typed it here, clear it from your shell's history.";
        throw new Failure(error('usage/invalid', message));
      }
      const { askForSecret } = await import('../secret-value.js');
      const { secretSet } = await import('../../../commands/secret.js');
      const value = await askForSecret(name, flags.fromEnv ?? false);
      const report = secretSet(thisMachine(), name, value, flags.store);
      show(report, flags, [`Stored ${name} in ${PLACES[flags.store]}.`]);
    });

  secret
    .command('list')
    .description('Show the stored names, and never a value')
    .jsonOption()
    .examples('mcpform secret list --json')
    .action(async (flags: JsonFlag) => {
      const { secretList } = await import('../../../commands/secret.js');
      const report = secretList(thisMachine());
      const width = columnWidth(report.secrets, 'name');
      const rows = report.secrets.map(({ name, store }): Line => [`${name.padEnd(width)}  `, ['dim', store]]);
      show(report, flags, rows.length > 0 ? rows : ['No secrets are stored. Add one with: mcpform secret set NAME']);
    });

  secret
    .command('remove')
    .description('Delete a stored value')
    .argument('<name>', 'the name of the variable')
    .jsonOption()
    .examples('mcpform secret remove NOTES_TOKEN')
    .action(async (name: string, flags: JsonFlag) => {
      const { secretRemove } = await import('../../../commands/secret.js');
      const report = secretRemove(thisMachine(), name);
      const lines = report.secrets.map(({ store }) => `Removed ${name} from ${PLACES[store]}.`);
      show(report, flags, lines);
    });
}

function show(report: SecretReport, flags: JsonFlag, lines: Line[]): void {
  printReport(report, flags, () => lines);
  if (!flags.json) printDiagnostics(report.diagnostics, process.stderr);
}
