// `docker run` and its kin.
import { programName, type Word } from './words.js';

const ENGINE = /^(?:docker|podman(?:-remote)?|nerdctl|finch|container|(?:docker|podman)-compose)$/;
const SHORT_SWITCHES = 'diPqtT';
const SHORT_OPTIONS = 'acehlmpuvw';
const SWITCH =
  /^--(?:detach|disable-content-trust|env-host|http-proxy|init|no-hosts|rmi|tls-verify|interactive|no-healthcheck|oom-kill-disable|privileged|publish-all|quiet|read-only|replace|rm|sig-proxy|tty|use-api-socket|build|no-deps|no-TTY|quiet-pull|remove-orphans|service-ports|use-aliases)$/;
const OPTION =
  /^--(?:add-host|attach|cap-add|cap-drop|cgroup-parent|cgroupns|cidfile|cpu-shares|cpus|cpuset-cpus|device|dns|dns-option|dns-search|health-cmd|ip|memory-swap|network-alias|pod|secret|uts|entrypoint|env|env-file|expose|gpus|group-add|hostname|ipc|label|link|log-driver|log-opt|memory|mount|name|net|network|pid|pids-limit|platform|publish|pull|restart|runtime|security-opt|shm-size|stop-signal|stop-timeout|sysctl|tmpfs|ulimit|user|userns|volume|volumes-from|workdir)$/;

/** Before the subcommand, these take a name, which may be `run`. */
const NAMING_OPTION = /^(?:-[cnp]|--(?:connection|context|namespace|profile|project-name))$/;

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
  const [engine, ...args] = words;
  if (!engine || !isEngine(engine.text)) return undefined;
  // Before the subcommand stand only options, their values, and a group such as `compose`.
  const at = args.findIndex(({ text }, index) => {
    const previous = args[index - 1]?.text ?? '';
    if (/^(?:run|exec)$/.test(text)) return !NAMING_OPTION.test(previous);
    return !/^-[^=]*$/.test(previous) && !/^(?:-|(?:container|compose)$)/.test(text);
  });
  const word = args[at];
  if (word?.text !== 'run' && word?.text !== 'exec') return undefined;

  const { options, rest, isCertain } = readOptions(args.slice(at + 1));
  const [image, ...imageArgs] = rest;
  const isCompose = words.slice(0, at + 1).some(({ text }) => programName(text).endsWith('compose'));
  // In a script, a variable may stand for any number of options.
  const mayBeOptions = image?.index === word.index && /^[$%…]/.test(image.text);
  if (!image || !isCertain || mayBeOptions || isCompose || word.text === 'exec') return { options };
  return { options, run: { word, image, args: imageArgs } };
}

/**
 * Two things are guessed: that an unknown option has a value, and that a placeholder before an option is an option too.
 * If no word is then left for the image, the last guess was wrong.
 */
function readOptions(words: readonly Word[]): { options: ContainerOption[]; rest: Word[]; isCertain: boolean } {
  const options: ContainerOption[] = [];
  let optionsBeforeGuess: number | undefined;
  let at = 0;
  for (let word = words[at]; word && word.text !== '--'; word = words[++at]) {
    const { text, index } = word;
    const next = words[at + 1];
    if (!text.startsWith('-')) {
      if (!/^(?:…|\$?\{.*\}|\$\w+)$/.test(text) || !next?.text.startsWith('-')) break;
      optionsBeforeGuess = options.length;
      continue;
    }
    const { switches, flag, joined } = splitOption(text);
    for (const each of switches) options.push({ flag: each, index });
    if (flag === undefined) continue;
    const isKnown = flag.startsWith('--') ? OPTION.test(flag) : SHORT_OPTIONS.includes(flag.slice(1));
    if (joined !== undefined) options.push({ flag, value: joined, index });
    else if (!next || (!isKnown && next.text.startsWith('-'))) options.push({ flag, index });
    else {
      if (!isKnown) optionsBeforeGuess = options.length;
      options.push({ flag, value: next.text, index: next.index });
      at++;
    }
  }
  const rest = words.slice(words[at]?.text === '--' ? at + 1 : at);
  return {
    options: rest.length > 0 ? options : options.slice(0, optionsBeforeGuess),
    rest,
    isCertain: optionsBeforeGuess === undefined,
  };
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
