import { type Command, Option } from 'commander';
import { error } from '../../../core/diagnostics/diagnostic.js';
import { Failure } from '../../../core/diagnostics/failure.js';
import type { SpawnMode } from '../../../core/host-config/inheritance.js';
import { examples } from '../help.js';
import { exitStatus, printJson, printLines } from '../output.js';
import { progress } from '../progress.js';

interface Flags {
  readonly host?: string;
  readonly strict?: boolean;
  readonly spawnMode?: SpawnMode;
  readonly timeout?: number;
  readonly live?: boolean;
  readonly realHost?: boolean;
  readonly hostProgram?: string;
  readonly json?: boolean;
}

const STAGES = { probe: 'Probing', 'real-host': 'Asking hosts', live: 'Starting servers' };
const LONGEST_TIMEOUT = 86_400;

export function addVerifyCommand(program: Command): void {
  const spawnMode = new Option('--spawn-mode <mode>', "give servers all of the host's environment, or none of it");
  program
    .command('verify')
    .description('Lint, check for drift, and probe what each server receives')
    .argument('[files...]', 'host configs to check (default: the manifest and every config found)')
    .option('--host <host>', 'the host that the files are for, as HOST or HOST:SCOPE')
    .option('--strict', 'fail on warnings too')
    .addOption(spawnMode.choices(['merge', 'replace']).conflicts(['realHost', 'hostProgram']))
    .option('--live', 'start or reach the real servers, and do the MCP handshake')
    .option('--timeout <seconds>', 'how long --live waits for each server (default: 10)', seconds)
    .option('--real-host', 'ask the installed host, in a scratch home with marker values')
    .addOption(new Option('--host-program <path>', "the host's program, for --real-host").implies({ realHost: true }))
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      examples(
        'mcpform verify',
        'mcpform verify .mcp.json --live --timeout 30',
        'mcpform verify --host codex --real-host',
      ),
    )
    .action(run);
}

function seconds(text: string): number {
  const value = Number(text.replace(/s$/, ''));
  if (value > 0 && value <= LONGEST_TIMEOUT) return value;
  throw new Failure(
    error('usage/invalid', `--timeout takes a number of seconds, above 0 and up to ${LONGEST_TIMEOUT}.`),
  );
}

async function run(files: string[], { strict, json, timeout, ...flags }: Flags): Promise<void> {
  const { verify } = await import('../../../commands/verify.js');
  const report = await verify({
    ...flags,
    files,
    timeoutSeconds: timeout,
    onProgress: (stage, done, total) => progress(STAGES[stage])(done, total),
  });
  process.exitCode = exitStatus(report.diagnostics, strict);
  if (json) printJson(report);
  else printLines((await import('../verify-view.js')).verifyLines(report));
}
