// The program that stands in for a server: `recorder.cjs FILE ARG…`. It writes what it was started with to FILE and
// answers the host. With - for FILE it prints that and ends, so that real values never touch the disk.
import fs from 'node:fs';
import readline from 'node:readline';
import { parseMessage, recorderReply } from './recorder-protocol.js';

const [file = '-', ...args] = process.argv.slice(2);
const recording = JSON.stringify({ args, env: process.env, cwd: process.cwd() });

if (file === '-') {
  process.stdout.write(recording);
} else {
  fs.writeFileSync(`${file}.${process.pid}`, recording);
  fs.renameSync(`${file}.${process.pid}`, file);
  readline.createInterface({ input: process.stdin }).on('line', (line) => {
    const reply = recorderReply(parseMessage(line));
    if (reply) process.stdout.write(`${reply}\n`);
  });
}
