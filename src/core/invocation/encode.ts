import type { Launch, Source } from '../template/launch.js';
import { printLauncherText } from '../template/launcher-text.js';
import { literal } from '../template/parts.js';
import type { Invocation } from './invocation.js';

const spell = (text: string): string => printLauncherText(literal(text));

/** The arguments that follow `run`. Only `root` and `workspace` are left for a host to expand. */
export function encodeInvocation(invocation: Invocation): string[] {
  const { name, root, rootOf, workspace, searchPath, configHome, sources, launch } = invocation;
  const args: string[] = [];
  if (name !== undefined) args.push('--name', spell(name));
  if (root !== undefined) args.push('--root', root);
  if (rootOf !== undefined) args.push('--root-of', spell(rootOf));
  if (workspace !== undefined) args.push('--workspace', workspace);
  for (const folder of searchPath) args.push('--path', spell(folder));
  if (configHome !== undefined) args.push('--config-home', spell(configHome));
  for (const [variable, source] of sources) args.push('--from', `${variable}=${encodeSource(source)}`);
  return [...args, ...encodeLaunch(launch)];
}

function encodeSource(source: Source): string {
  if (source.from === 'file') return `file:${printLauncherText(source.path)}`;
  return source.from === 'command' ? `command:${spell(JSON.stringify(source.run))}` : source.from;
}

function encodeLaunch(launch: Launch): string[] {
  const args: string[] = [];
  if (launch.kind === 'local') {
    if (launch.cwd) args.push('--cwd', printLauncherText(launch.cwd));
    for (const [key, value] of launch.env) args.push('--env', `${spell(key)}=${printLauncherText(value)}`);
    return [...args, '--', ...[launch.command, ...launch.args].map(printLauncherText)];
  }
  if (launch.transport !== 'http') args.push('--transport', launch.transport);
  if (launch.oauth) args.push('--auth', 'oauth');
  for (const [key, value] of launch.headers) args.push('--header', `${spell(key)}:${printLauncherText(value)}`);
  return [...args, '--url', printLauncherText(launch.url)];
}
