// `docker run` and its kin.
import { programName, type Word } from './words.js';

const ENGINE = /^(?:docker|podman(?:-remote)?|nerdctl|finch|container|(?:docker|podman)-compose)$/;
const SHORT_SWITCHES = 'diPqtT';
const SHORT_OPTIONS = 'acehlmpuvw';
const SWITCH =
  /^--(?:detach|disable-content-trust|env-host|http-proxy|init|no-hosts|rmi|tls-verify|interactive|no-healthcheck|oom-kill-disable|privileged|publish-all|quiet|read-only|replace|rm|sig-proxy|tty|use-api-socket|build|no-deps|no-TTY|quiet-pull|remove-orphans|service-ports|use-aliases)$/;
const OPTION =
  /^--(?:add-host|attach|cap-add|cap-drop|cgroup-parent|cgroupns|cidfile|cpu-shares|cpus|cpuset-cpus|device|dns|dns-option|dns-search|health-cmd|ip|memory-swap|network-alias|pod|secret|uts|entrypoint|env|env-file|expose|gpus|group-add|hostname|ipc|label|link|log-driver|log-opt|memory|mount|name|net|network|pid|pids-limit|platform|publish|pull|restart|runtime|security-opt|shm-size|stop-signal|stop-timeout|sysctl|tmpfs|ulimit|user|userns|volume|volumes-from|workdir)$/;

/** The options before `run` that take a value, those of `compose` too. */
const GLOBAL_OPTION =
  /^(?:-[cfHlnp]|--(?:address|config|connection|context|env-file|file|host|log-level|namespace|profile|project-directory|project-name|url))$/;

/** `index` is that of the word that holds the value, or else the flag. */
export interface ContainerOption {
  /** As `-e` or `--env`. */
  readonly flag: string;
  readonly value?: string | undefined;
  readonly index: number;
}

export interface ContainerCall {
  /** The engine's own options, up to the image, service or container. */
  readonly options: readonly ContainerOption[];
  /** Set for a plain `run` in which no unknown option hides where the image is. `args` go to the container. */
  readonly run?: { readonly word: Word; readonly image: Word; readonly args: readonly Word[] };
}

export const isEngine = (command: string): boolean => ENGINE.test(programName(command));

/** Reads `run`, `exec`, `compose run` and `compose exec`. */
export function readContainer(words: readonly Word[]): ContainerCall | undefined {
  const textAt = (at: number): string => words[at]?.text ?? '';
  if (!isEngine(textAt(0))) return undefined;
  let at = 1;
  let isCompose = programName(textAt(0)).endsWith('compose');
  while (/^(?:-|(?:container|compose)$)/.test(textAt(at))) {
    isCompose ||= textAt(at) === 'compose';
    at += GLOBAL_OPTION.test(textAt(at)) ? 2 : 1;
  }
  const word = words[at];
  if (word?.text !== 'run' && word?.text !== 'exec') return undefined;

  const { options, rest, isCertain } = readOptions(words.slice(at + 1));
  const [image, ...args] = rest;
  // In a script, a variable may stand for any number of options.
  const mayBeOptions = image?.index === word.index && /^[$%]/.test(image.text);
  if (!image || !isCertain || mayBeOptions || isCompose || word.text === 'exec') return { options };
  return { options, run: { word, image, args } };
}

/** The engines have few switches and many options, so an unknown one is taken to have a value. */
function readOptions(words: readonly Word[]): { options: ContainerOption[]; rest: Word[]; isCertain: boolean } {
  const options: ContainerOption[] = [];
  let isCertain = true;
  let at = 0;
  for (let word = words[at]; word?.text.startsWith('-'); word = words[++at]) {
    const { switches, flag, joined } = splitOption(word.text);
    const { index } = word;
    const next = words[at + 1];
    for (const each of switches) options.push({ flag: each, index });
    if (flag === undefined) continue;
    const isKnown = flag.startsWith('--') ? OPTION.test(flag) : SHORT_OPTIONS.includes(flag.slice(1));
    if (joined !== undefined) options.push({ flag, value: joined, index });
    else if (!next || (!isKnown && next.text.startsWith('-'))) options.push({ flag, index });
    else {
      options.push({ flag, value: next.text, index: next.index });
      isCertain &&= isKnown;
      at++;
    }
  }
  return { options, rest: words.slice(at), isCertain };
}

/** `-ieNAME` is the switch `-i`, then `-e` with its value joined to it. */
function splitOption(text: string): { switches: string[]; flag?: string; joined?: string } {
  if (SWITCH.test(text)) return { switches: [text] };
  const [, flag, joined] = /^(--[^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (flag) return { switches: [], flag, joined };
  const letters = [...text.slice(1)];
  const at = letters.findIndex((letter) => !SHORT_SWITCHES.includes(letter));
  const switches = (at === -1 ? letters : letters.slice(0, at)).map((letter) => `-${letter}`);
  if (at === -1) return { switches };
  return { switches, flag: `-${letters[at]}`, joined: text.slice(at + 2).replace(/^=/, '') || undefined };
}

export function hasFlag({ options }: ContainerCall, ...flags: string[]): boolean {
  return options.some(({ flag, value }) => flags.includes(flag) && value !== 'false');
}

/** The `-e` options: `NAME`, which passes the client's own variable on, or `NAME=value`. */
export function envOptions({ options }: ContainerCall): ContainerOption[] {
  return options.filter(({ flag }) => flag === '-e' || flag === '--env');
}
