import type { Outcome } from '../../core/diagnostics/diagnostic.js';
import { decodeInvocation } from '../../core/invocation/decode.js';
import { type Launch, mapLaunch } from '../../core/template/launch.js';
import { printLauncherText } from '../../core/template/launcher-text.js';
import { launcherArguments } from '../../core/wrappers/launcher-call.js';
import { type PlacedText, textsOf } from './subjects.js';

/** The launch that an entry hands to the launcher, with the path of each argument. Undefined for other entries. */
export function behindLauncher(launch: Launch<PlacedText>): Outcome<Launch<PlacedText>> | undefined {
  if (launch.kind !== 'local') return undefined;
  const words = [launch.command, ...launch.args];
  const texts = launcherArguments(textsOf(words));
  if (!texts) return undefined;
  const args = words.slice(words.length - texts.length);
  const decoded = decodeInvocation(texts);
  if (!decoded.ok) return decoded;

  const options = new Map<string, PlacedText | undefined>();
  let end = 0;
  for (; end < args.length && args[end]?.text !== '--'; end += 2) {
    const [option, value] = [args[end]?.text, args[end + 1]];
    const name = option === '--env' ? /^[^=]*/ : option === '--header' ? /^[^:]*/ : /^/;
    options.set(`${option}${name.exec(value?.text ?? '')?.[0]}`, value);
  }
  const value = mapLaunch(decoded.value.launch, (template, { field, key = '' }): PlacedText => {
    const word = field === 'command' ? args[end + 1] : typeof key === 'number' ? args[end + 2 + key] : undefined;
    const holder = word ?? options.get(`--${field === 'headers' ? 'header' : field}${key}`) ?? launch.command;
    return { text: printLauncherText(template), path: holder.path };
  });
  return { ok: true, value };
}
