// Makes a draft fit for other machines and other hosts.
import { nameRemarks } from '../../core/compile/settings.js';
import type { Site } from '../../core/matrix/locate.js';
import type { Matrix } from '../../core/matrix/schema.js';
import { findSecretsInText } from '../../core/secrets/detect.js';
import { type Launch, mapLaunch } from '../../core/template/launch.js';
import { joinParts, literal, type PathToken, pathPart, type Template, textPart } from '../../core/template/parts.js';
import type { Draft } from './draft.js';

export type Folders = readonly (readonly [PathToken, string])[];

/** The folders of this machine that have a placeholder, the most specific first. */
export function foldersOf(site: Site | undefined, global: boolean): Folders {
  if (!site) return [];
  const { root, machine } = site;
  const folders: Folders = [
    ...(global || root === machine.home ? [] : [['projectRoot', root] as const]),
    ['userHome', machine.home],
  ];
  return folders.filter(([, folder]) => /[/\\]./.test(folder)).sort(([, a], [, b]) => b.length - a.length);
}

export function portableLaunch(launch: Launch, folders: Folders, global: boolean): Launch {
  if (launch.kind === 'remote') return launch;
  return mapLaunch(launch, (value, { field }) => {
    const portable = portableValue(value, folders, global);
    return field === 'cwd' ? shortFolder(portable) : portable;
  });
}

export function portableValue(value: Template, folders: Folders, global: boolean): Template {
  // In the user's own manifest, ${projectRoot} would be the folder of that manifest.
  const start = value.map((part) =>
    global && part.kind === 'path' && part.token === 'projectRoot' ? pathPart('workspaceFolder') : part,
  );
  return folders.reduce((parts: Template, [token, folder]) => {
    const escaped = folder.replace(/[$.*+?^{}()|[\]/\\]/g, (sign) => (/[/\\]/.test(sign) ? '[/\\\\]' : `\\${sign}`));
    const whole = new RegExp(`(?<=^|[\\s=:,;"'])${escaped}(?=$|[/\\\\:,;"'])`);
    return joinParts(
      parts.flatMap(
        (part): Template =>
          part.kind === 'text'
            ? part.text.split(whole).flatMap((text, index) => [...(index > 0 ? [pathPart(token)] : []), textPart(text)])
            : [part],
      ),
    );
  }, start);
}

/** A relative path already counts from the manifest's folder. */
export function shortFolder(path: Template): Template {
  const [first, second, ...rest] = path;
  if (first?.kind === 'text' && /^\.\/[^/~<]/.test(first.text))
    return [textPart(first.text.slice(2)), ...path.slice(1)];
  if (first?.kind !== 'path' || first.token !== 'projectRoot') return path;
  if (!second) return literal('.');
  return second.kind === 'text' && /^\/[^/~<]/.test(second.text) ? [textPart(second.text.slice(1)), ...rest] : path;
}

/** A name that every host takes. */
export function portableName({ server, notes }: Draft, matrix: Matrix): string {
  const isFine = (name: string): boolean =>
    /^[^\p{Cc}]+$/u.test(name) && matrix.every((harness) => nameRemarks({ ...server, name }, harness).length === 0);
  if (findSecretsInText(server.name).length > 0)
    notes.fail('secret/literal', 'Its name holds a credential. Rename it.');
  if (notes.failed || isFine(server.name)) return server.name;
  const words =
    server.name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[\w-]+/g) ?? [];
  const name = [words.join('-'), [...words, 'server'].join('-')].find(isFine) ?? 'server';
  notes.warn(
    'import/renamed',
    `Some hosts reject this name, so it becomes "${name}". Update any rule that names its tools.`,
  );
  return name;
}
