import type { Machine } from '../../core/matrix/machine.js';
import type { RemoteLaunch } from '../../core/template/launch.js';
import type { Program } from './child.js';

const MCP_REMOTE = 'mcp-remote@0.15.1';

/** The program that signs in and bridges. Other users can read a command line, so header values stay off it. */
export function oauthProgram(launch: RemoteLaunch<string>, machine: Machine, values: Iterable<string>): Program {
  const args = ['-y', MCP_REMOTE, launch.url, '--transport', `${launch.transport}-only`];
  const env = { ...machine.env };
  for (const [index, [name, value]] of [...launch.headers].entries()) {
    env[`MCPFORM_HEADER_${index}`] = value;
    args.push('--header', `${name}:\${MCPFORM_HEADER_${index}}`);
  }
  const { protocol, search } = new URL(launch.url);
  if (protocol === 'http:') args.push('--allow-http');
  // It logs the URL.
  if (search || [...values].some((value) => launch.url.includes(value))) args.push('--silent');
  // In the project, npx would obey the project's .npmrc and prefer its node_modules.
  return { command: 'npx', args, env, cwd: machine.home, shownAs: 'npx, which auth: oauth needs' };
}
