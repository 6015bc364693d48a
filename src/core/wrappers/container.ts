import { programName } from './expanders.js';

const ENGINES = new Set(['docker', 'podman', 'nerdctl']);
const SHORT_SWITCHES = 'diPqt';
const SHORT_OPTIONS = 'acehlmpuvw';
const SWITCH =
  /^--(?:detach|disable-content-trust|env-host|http-proxy|init|no-hosts|rmi|tls-verify|interactive|no-healthcheck|oom-kill-disable|privileged|publish-all|quiet|read-only|replace|rm|sig-proxy|tty|use-api-socket)$/;
const OPTION =
  /^--(?:add-host|attach|cap-add|cap-drop|cgroup-parent|cgroupns|cidfile|cpu-shares|cpus|cpuset-cpus|device|dns|dns-option|dns-search|health-cmd|ip|memory-swap|network-alias|pod|secret|uts|entrypoint|env|env-file|expose|gpus|group-add|hostname|ipc|label|link|log-driver|log-opt|memory|mount|name|net|network|pid|pids-limit|platform|publish|pull|restart|runtime|security-opt|shm-size|stop-signal|stop-timeout|sysctl|tmpfs|ulimit|user|userns|volume|volumes-from|workdir)$/;

const GLOBAL_OPTION = /^(?:-[cHl]|--(?:config|connection|context|host|log-level|namespace|url))$/;

export interface DockerOption {
  /** As `-e` or `--env`. */
  readonly flag: string;
  readonly value?: string | undefined;
  /** The index of the word that holds the value, or else the flag. */
  readonly index: number;
}

export interface DockerRun {
  /** The indexes of `run` and of the image. */
  readonly run: number;
  readonly image: number;
  readonly options: readonly DockerOption[];
}

/** Reads `docker run` from word `from` on. Undefined for anything else, and if an unknown flag hides where the image is. */
export function readDockerRun(words: readonly string[], from = 0): DockerRun | undefined {
  const viaCmd = programName(words[from] ?? '') === 'cmd' && /^\/c$/i.test(words[from + 1] ?? '');
  const engine = viaCmd ? from + 2 : from;
  if (!ENGINES.has(programName(words[engine] ?? ''))) return undefined;
  let run = engine + 1;
  while (words[run]?.startsWith('-')) run += GLOBAL_OPTION.test(words[run] ?? '') ? 2 : 1;
  if (words[run] === 'container') run++;
  if (words[run] !== 'run') return undefined;
  const options: DockerOption[] = [];
  for (let index = run + 1; index < words.length; index++) {
    const word = words[index] ?? '';
    if (!word.startsWith('-')) return { run, image: index, options };
    if (word.startsWith('--')) {
      const equals = word.indexOf('=');
      if (equals !== -1) options.push({ flag: word.slice(0, equals), value: word.slice(equals + 1), index });
      else if (SWITCH.test(word)) options.push({ flag: word, index });
      else if (OPTION.test(word)) options.push({ flag: word, value: words[++index], index });
      else if (words[index + 1]?.startsWith('-')) options.push({ flag: word, index });
      else return undefined;
      continue;
    }
    for (let at = 1; at < word.length; at++) {
      const letter = word.charAt(at);
      if (SHORT_SWITCHES.includes(letter)) options.push({ flag: `-${letter}`, index });
      else if (SHORT_OPTIONS.includes(letter)) {
        options.push({ flag: `-${letter}`, value: word.slice(at + 1).replace(/^=/, '') || words[++index], index });
        break;
      } else return undefined;
    }
  }
  return undefined;
}

export function hasFlag({ options }: DockerRun, ...flags: string[]): boolean {
  return options.some(({ flag, value }) => flags.includes(flag) && value !== 'false');
}

/** The `-e` options: `NAME`, which passes the client's own variable on, or `NAME=value`. */
export function envOptions({ options }: DockerRun): DockerOption[] {
  return options.filter(({ flag }) => flag === '-e' || flag === '--env');
}
