import { type Diagnostic, error } from '../../core/diagnostics/diagnostic.js';
import type { Source } from '../../core/template/launch.js';
import { printLauncherText } from '../../core/template/launcher-text.js';

/** Says that a variable has no value, and how to give it one. */
export function missingVariable(name: string, source: Source | undefined): Diagnostic {
  return error('placeholder/unset', `${name} is not set. ${howToSet(name, source)}`);
}

function howToSet(name: string, source: Source | undefined): string {
  if (source?.from === 'file') return `Add a line ${name}=... to ${printLauncherText(source.path)}`;
  if (source?.from === 'command') return `Check that its command (${source.run[0]}) succeeds and prints the value.`;
  const store = `mcpform secret set ${name}`;
  return source?.from === 'store' ? `Run: ${store}` : `Export it before you start the host, or run: ${store}`;
}
