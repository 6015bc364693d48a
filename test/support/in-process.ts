// Calls the built CLI's `main` with this process's folder, environment and standard streams swapped for a test's own.
import { createRequire } from 'node:module';
import { Readable, Writable } from 'node:stream';

const require = createRequire(import.meta.url);
let running = false;

export function expectNoRunningCommand() {
  if (running) throw new Error('The test ended while a command was running. Is an `await` missing?');
}

export async function runInProcess(args, { cwd, env, input }) {
  if (running) throw new Error('Two commands cannot run in one process at once. Await the first, or use `spawn`.');

  const { main } = require('../../dist/cli.cjs');
  const [out, err] = [collector(), collector()];
  const restore = [
    swapFolder(cwd),
    swapEnvironment(env),
    swapStream('stdin', Readable.from([Buffer.from(input)])),
    swapStream('stdout', out.stream),
    swapStream('stderr', err.stream),
  ];
  running = true;
  try {
    await main(args);
    const [stdout, stderr] = [out.text(), err.text()];
    return { status: process.exitCode ?? 0, stdout, stderr, output: stdout + stderr };
  } finally {
    running = false;
    process.exitCode = undefined;
    for (const undo of restore) undo();
  }
}

function collector() {
  const chunks = [];
  const write = (chunk, _encoding, done) => {
    chunks.push(chunk);
    done();
  };
  return { stream: new Writable({ write }), text: () => Buffer.concat(chunks).toString() };
}

function swapFolder(folder) {
  const before = process.cwd();
  process.chdir(folder);
  return () => process.chdir(before);
}

/** Changes the real environment, which child processes and `os.tmpdir()` read too. */
function swapEnvironment(env) {
  const replaceWith = (variables) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value;
  };
  const before = { ...process.env };
  replaceWith(env);
  return () => replaceWith(before);
}

function swapStream(name, stream) {
  const before = Object.getOwnPropertyDescriptor(process, name);
  Object.defineProperty(process, name, { configurable: true, value: stream });
  return () => Object.defineProperty(process, name, before);
}
