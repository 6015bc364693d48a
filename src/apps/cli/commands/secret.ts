import { type Command, Option } from 'commander';
import type { SecretReport } from '../../../commands/secret.js';
import { error } from '../../../core/diagnostics/diagnostic.js';
import { Failure } from '../../../core/diagnostics/failure.js';
import { thisMachine } from '../../../io/files/this-machine.js';
import type { StoredSecret, StoreKind } from '../../../io/store/store.js';
import { examples } from '../help.js';
import { exitStatus, type Line, printDiagnostics, printJson, printLines } from '../output.js';

interface Flags {
  readonly json?: boolean;
}

interface SetFlags extends Flags {
  readonly store: StoreKind;
  readonly fromEnv?: boolean;
}

const PLACES = { keychain: 'the keychain', file: 'the secrets file' } as const;
const JSON_HELP = 'print the report as JSON';

export function addSecretCommand(program: Command): void {
  const secret = program
    .command('secret')
    .description('Keep the values that the launcher gives to servers')
    .addHelpText('after', examples('mcpform secret set NOTES_TOKEN', 'mcpform secret list'));

  secret
    .command('set')
    .description('Store a value, read from a hidden prompt or standard input')
    .argument('<name>', 'the name of the variable')
    .addOption(new Option('--store <store>', 'where to keep it').choices(Object.keys(PLACES)).default('keychain'))
    .option('--from-env', 'take the value from the environment variable of that name')
    .option('--json', JSON_HELP)
    // Commander would quote what it does not expect, and here that is likely to be the value.
    .allowExcessArguments()
    .allowUnknownOption()
    .addHelpText(
      'after',
      examples('mcpform secret set NOTES_TOKEN', 'mcpform secret set NOTES_TOKEN --store file < token.txt'),
    )
    .action(async (name: string, flags: SetFlags, { args }: Command) => {
      if (args.length > 1) {
        const message =
          "secret set takes one name and the options in --help. Give the value at the prompt or on standard input; if you typed it here, clear it from your shell's history.";
        throw new Failure(error('usage/invalid', message));
      }
      const { askForSecret } = await import('../secret-value.js');
      const { secretSet } = await import('../../../commands/secret.js');
      const value = await askForSecret(name, flags.fromEnv ?? false);
      show(
        secretSet(thisMachine(), name, value, flags.store),
        flags,
        ({ store }) => `Stored ${name} in ${PLACES[store]}.`,
      );
    });

  secret
    .command('list')
    .description('Show the stored names, and never a value')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('mcpform secret list --json'))
    .action(async (flags: Flags) => {
      const { secretList } = await import('../../../commands/secret.js');
      const report = secretList(thisMachine());
      const width = report.secrets.reduce((widest, { name }) => Math.max(widest, name.length), 0);
      show(report, flags, ({ name, store }) => [`${name.padEnd(width)}  `, ['dim', store]]);
      if (report.secrets.length === 0 && !flags.json) {
        printLines(['No secrets are stored. Add one with: mcpform secret set NAME']);
      }
    });

  secret
    .command('remove')
    .description('Delete a stored value')
    .argument('<name>', 'the name of the variable')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('mcpform secret remove NOTES_TOKEN'))
    .action(async (name: string, flags: Flags) => {
      const { secretRemove } = await import('../../../commands/secret.js');
      show(secretRemove(thisMachine(), name), flags, ({ store }) => `Removed ${name} from ${PLACES[store]}.`);
    });
}

function show(report: SecretReport, { json }: Flags, line: (secret: StoredSecret) => Line): void {
  process.exitCode = exitStatus(report.diagnostics);
  if (json) {
    printJson(report);
    return;
  }
  printLines(report.secrets.map(line));
  printDiagnostics(report.diagnostics, process.stderr);
}
