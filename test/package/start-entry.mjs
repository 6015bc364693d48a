// Usage: start-entry.mjs FILE NAME. Starts a server from a host's file as the host would, and fails unless it answers.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

const [file, name] = process.argv.slice(2);
const { command, args, env } = JSON.parse(fs.readFileSync(file, 'utf8')).mcpServers[name];
if (!args.includes('run')) throw new Error(`${name} in ${file} is not a launcher entry.`);

const request = { jsonrpc: '2.0', id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18' } };
const reply = execFileSync(command, args, { env: { ...process.env, ...env }, input: `${JSON.stringify(request)}\n` });
if (!JSON.parse(reply).result.serverInfo) throw new Error(`${name} in ${file} did not answer.`);
