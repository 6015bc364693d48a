import { lintScopes, lintText } from '../../../src/features/lint/lint.js';

const absolute = (name) => (name.startsWith('~/') ? `/home/me/${name.slice(2)}` : `/project/${name}`);

/** Lints files that exist only in memory. Paths are relative to the project; `~/` is the home. */
export function lintFiles(files, { env = {}, ...options } = {}) {
  const texts = new Map(
    Object.entries(files).map(([name, content]) => [
      absolute(name),
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    ]),
  );
  const machine = { platform: 'linux', home: '/home/me', env };
  const site = { machine, root: '/project', exists: (path) => texts.has(path), list: () => [] };
  const run = (name, manifest) => {
    const path = absolute(name);
    const readFile = (other) => texts.get(other);
    return lintText(name, texts.get(path), { site, path, readFile, manifest, ...options });
  };
  const manifest = 'mcpform.yaml' in files ? run('mcpform.yaml').manifest : undefined;
  const results = Object.keys(files).map((name) => run(name, manifest));
  return [...results.flatMap((each) => each.diagnostics), ...lintScopes(results.flatMap((each) => each.config ?? []))];
}

export const brief = (diagnostics) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);

export function applyFix(text, { edits }) {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  return lastFirst.reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
