import type { Launch, Slot } from '../../core/template/launch.js';

/** A launch's value in a slot. Header names match in any case. */
export function valueIn(launch: Launch<string>, { field, key = '' }: Slot): string | undefined {
  if (launch.kind === 'remote') {
    if (field !== 'headers') return field === 'url' ? launch.url : undefined;
    return launch.headers.get(String(key)) ?? launch.headers.get(String(key).toLowerCase());
  }
  if (field === 'args') return launch.args[Number(key)];
  if (field === 'env') return launch.env.get(String(key));
  return field === 'command' || field === 'cwd' ? launch[field] : undefined;
}
