// Starts or reaches a real server and asks it for its name and tools.
import { Client, type Transport } from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import { Failure } from '../../core/diagnostics/diagnostic.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import type { RemoteLaunch } from '../../core/template/launch.js';
import { sendable } from '../launch/endpoint.js';
import { describeFailure, httpStatusOf } from '../launch/remote-failure.js';
import { endSession, remoteTransport } from '../launch/remote-transport.js';
import { boundedFetch } from './bounded-fetch.js';
import { type Program, start, tailOf, within } from './processes.js';
import { ServerTransport } from './server-transport.js';

interface Greeting {
  readonly name: string;
  readonly version: string;
  readonly tools: number;
  readonly milliseconds: number;
}

/** All text in it but `problem` is the server's own, and not yet redacted. */
export interface Handshake {
  readonly greeting?: Greeting;
  /** One or more sentences. */
  readonly problem?: string;
  /** The message of an error that a local server answered with. */
  readonly refusal?: string;
  readonly httpStatus?: number | undefined;
  readonly noise?: ServerTransport['noise'];
  readonly stderr?: string;
}

const STDERR_CHARACTERS = 64 * 1024;

export async function greetProcess(program: Program, timeoutMs: number): Promise<Handshake> {
  const running = start(program);
  if (typeof running === 'string') return { problem: `The server ${running}.` };
  const stderr = tailOf(running.child.stderr, STDERR_CHARACTERS);
  const transport = new ServerTransport(running.child);
  const broken = Promise.race([
    running.ended.then((how) => `The server ${how} before it answered.`),
    transport.flooded.then(() => `The server printed more than ${LIMITS.serverOutputBytes / 2 ** 20} MiB.`),
  ]);
  const describe = (thrown: unknown): Handshake => {
    const { code, message } = thrown as { code?: unknown; message: string };
    if (typeof code !== 'number') return { problem: 'Its answer was not valid MCP.' };
    return { problem: `The server answered with error ${code}.`, refusal: message };
  };
  const result = await greet(transport, timeoutMs, describe, broken);
  await running.stop();
  return { ...result, noise: transport.noise, stderr: stderr() };
}

export async function greetEndpoint(given: RemoteLaunch<string>, timeoutMs: number): Promise<Handshake> {
  let launch: RemoteLaunch<string>;
  try {
    launch = sendable(given);
  } catch (thrown) {
    if (thrown instanceof Failure) return { problem: thrown.message };
    throw thrown;
  }
  const { fetch, flooded } = boundedFetch();
  const describe = (thrown: unknown): Handshake => ({
    problem: describeFailure(thrown),
    httpStatus: httpStatusOf(thrown),
  });
  const broken = flooded.then(() => `The server sent more than ${LIMITS.serverOutputBytes / 2 ** 20} MiB.`);
  return greet(remoteTransport(launch, fetch), timeoutMs, describe, broken);
}

async function greet(
  transport: Transport,
  timeoutMs: number,
  describe: (thrown: unknown) => Handshake,
  broken: Promise<string>,
): Promise<Handshake> {
  const client = new Client({ name: 'mcpform', version });
  const began = performance.now();
  const converse = async (): Promise<Handshake> => {
    // The deadline below is the one that counts.
    const options = { timeout: timeoutMs + 1000 };
    await client.connect(transport, options);
    const tools = client.getServerCapabilities()?.tools ? (await client.listTools(undefined, options)).tools.length : 0;
    const { name = '', version: release = '' } = client.getServerVersion() ?? {};
    return { greeting: { name, version: release, tools, milliseconds: Math.round(performance.now() - began) } };
  };
  const answered = Promise.race([converse().catch(describe), broken.then((problem) => ({ problem }))]);
  const result = await within(timeoutMs, answered);
  await within(1000, endSession(transport));
  await Promise.allSettled([client.close(), transport.close()]);
  const problem = `The server did not answer in ${timeoutMs / 1000} s. If it starts slowly, raise --timeout.`;
  return result ?? { problem };
}
