// The parts of a command line that are safe to show. Whatever is not positively known to be one becomes a placeholder.

import { findSecretsInText } from '../../core/secrets/detect.js';
import { isSecretName } from '../../core/secrets/names.js';
import { readDockerRun } from '../../core/wrappers/container.js';
import { programName } from '../../core/wrappers/expanders.js';

export const HIDDEN = '<value>';

/** Programs that fetch a package, with the words that may stand between them and its name. */
const RUNNER = /^(?:npx|bunx|uvx|dnx|pipx|pnpx|pnpm|yarn|npm|uv|docker|podman|node|mcpform|python3?)$/;
const TAKES_PACKAGE = /^(?:npx|bunx|uvx|dnx|pnpx|pipx run|(?:pnpm|yarn) dlx|npm exec|uv tool run|python3? -m)$/;
const SUBCOMMAND = /^(?:run|dlx|exec|tool|container|-m)$/;
const SWITCH = /^(?:-y|--yes|-q|--quiet|--bun)$/;
const PACKAGE_FLAG = /^(?:-p|--package|--from|--spec)$/;
const PACKAGE = /^(?:@[a-z\d][\w.-]{0,99}\/)?[A-Za-z][\w.-]{0,99}(?=$|[@=[])/;
const IMAGE = /^(?:[a-z\d][a-z\d.-]{0,99}:\d{1,5}\/)?[a-z\d][a-z\d._/-]{0,199}(?=$|[:@])/;
const VERSION = /^(?:[@:]|==)(?:latest|v?\d{1,4}(?:\.\d{1,4}){0,2})$/;
const FLAG = /^(?:-[A-Za-z]|-it|-lc|--[a-z]{0,20}(?:[-_][a-z]{1,20}|[A-Z][a-z]{2,20}){0,5}|\/c)(?==|$)/;
const SCHEME = /^(?:https?|wss?|postgres(?:ql)?|mysql|mongodb(?:\+srv)?):\/\//;

const isInnocent = (text: string): boolean => findSecretsInText(text).length === 0;

/** A name that the user chose, unless it has the shape of a credential. */
export function shareName(name: string): string | undefined {
  return /^[\p{L}\p{N}_@][\p{L}\p{N} _@./:-]{0,63}$/u.test(name) && isInnocent(name) ? name : undefined;
}

export function shareUrl(text: string): string {
  const scheme = SCHEME.exec(text)?.[0];
  if (!scheme) return HIDDEN;
  const [, authority = '', rest = ''] = /^([^/?#\\]*)(.*)$/s.exec(text.slice(scheme.length)) ?? [];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  // An @ further on means that a slash in the password cut the authority short.
  const isHost =
    !rest.includes('@') && /^(?:[\w.-]{1,253}|\[[\d:a-f]{2,45}\])(?::\d{1,5})?$/i.test(host) && isInnocent(host);
  return `${scheme}${isHost ? host : '<host>'}${rest.length > 1 ? '/<path>' : ''}`;
}

/** `words` are a command and its arguments. */
export function shareWords(words: readonly string[]): string[] {
  let runner = '';
  let image = -1;
  return words.map((word, index) => {
    const previous = words[index - 1] ?? '';
    if (index > 0 && FLAG.exec(previous)?.[0] === previous && isSecretName(previous)) return HIDDEN;
    if (index === 0 || (RUNNER.test(word) && /^(?:--|\/c)$/.test(previous))) {
      runner = programName(word);
      image = readDockerRun(words, index)?.image ?? -1;
      return shareCommand(word);
    }
    if (index === image) return sharePackage(word, IMAGE);
    const flag = FLAG.exec(word)?.[0];
    if (!TAKES_PACKAGE.test(runner)) {
      const isSubcommand = SUBCOMMAND.test(word) && RUNNER.test(runner.replace(/ .*/, ''));
      runner = isSubcommand ? `${runner} ${word}` : '';
      if (isSubcommand) return word;
    } else if (!SWITCH.test(word) && !PACKAGE_FLAG.test(word)) {
      runner = '';
      if (!word.startsWith('-')) return sharePackage(word, PACKAGE);
    }
    if (flag !== undefined) return flag === word ? flag : `${flag}=${HIDDEN}`;
    return shareUrl(word);
  });
}

function shareCommand(command: string): string {
  const [, first = '', rest] = /^(\S*)(\s)?/.exec(command) ?? [];
  if (rest) return RUNNER.test(first) ? `${first} <arguments>` : HIDDEN;
  const name = first.split(/[/\\]/).at(-1) ?? '';
  if (!/^[\w.+-]{1,64}$/.test(name) || /[=:]/.test(first.slice(2)) || !isInnocent(name)) return HIDDEN;
  return name === first ? name : `<folder>/${name}`;
}

function sharePackage(word: string, pattern: RegExp): string {
  const name = pattern.exec(word)?.[0];
  if (name === undefined || !isInnocent(name)) return HIDDEN;
  const version = word.slice(name.length);
  return version === '' || VERSION.test(version) ? word : `${name}@<version>`;
}
