// The parts of a command line that are safe to show. Whatever is not positively known to be one becomes a placeholder.
import { baseName } from '../../core/matrix/machine.js';
import { findSecretsInText } from '../../core/secrets/detect.js';
import { isSecretName } from '../../core/secrets/names.js';
import { isWrapper, readCommandLine } from '../../core/wrappers/command-line.js';
import { launcherArguments } from '../../core/wrappers/launcher-call.js';
import type { Word } from '../../core/wrappers/words.js';

export const HIDDEN = '<value>';

/** Words by which a wrapper is told what to do. */
const SUBCOMMAND = /^(?:run|dlx|exec|tool|container|compose)$/;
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
  // The launcher's own options come before the server's command line.
  const start = launcherArguments(words) ? words.indexOf('--') + 1 : 0;
  const { shells, container, runner } = readCommandLine(words.slice(start));
  const isAt = (word: Word | undefined, index: number): boolean =>
    word?.index === index - start && word.text === words[index];
  let followsWrapper = false;
  return words.map((word, index) => {
    const previous = words[index - 1] ?? '';
    const isSubcommand = followsWrapper && SUBCOMMAND.test(word);
    const isInner = (index === start || shells.some(({ command }) => isAt(command[0], index))) && isKnownProgram(word);
    followsWrapper = isSubcommand || ((index === 0 || isInner) && isKnownProgram(word));
    if (index > 0 && FLAG.exec(previous)?.[0] === previous && isSecretName(previous)) return HIDDEN;
    if (index === 0 || isInner) return shareCommand(word);
    if (isSubcommand) return word;
    if (isAt(container?.run?.image, index)) return sharePackage(word, IMAGE);
    if (isAt(runner?.package, index)) return sharePackage(word, PACKAGE);
    const flag = FLAG.exec(word)?.[0];
    if (flag !== undefined) return flag === word ? flag : `${flag}=${HIDDEN}`;
    return shareUrl(word);
  });
}

function isKnownProgram(word: string): boolean {
  return word === 'mcpform' || (/^[\w.-]+$/.test(word) && isWrapper(word));
}

function shareCommand(command: string): string {
  const [, first = '', rest] = /^(\S*)(\s)?/.exec(command) ?? [];
  if (rest) return isKnownProgram(first) ? `${first} <arguments>` : HIDDEN;
  const name = baseName(first);
  if (!/^[\w.+-]{1,64}$/.test(name) || /[=:]/.test(first.slice(2)) || !isInnocent(name)) return HIDDEN;
  return name === first ? name : `<folder>/${name}`;
}

function sharePackage(word: string, pattern: RegExp): string {
  const name = pattern.exec(word)?.[0];
  if (name === undefined || !isInnocent(name)) return HIDDEN;
  const version = word.slice(name.length);
  return version === '' || VERSION.test(version) ? word : `${name}@<version>`;
}
