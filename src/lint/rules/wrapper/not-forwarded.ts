import { expandersOf } from '../../../host-config/programs.js';
import { variableAdvice } from '../../advice.js';
import { envOptions, readDockerRun } from '../../docker.js';
import { quote, type Rule } from '../../rule.js';
import { type Entry, type Server, textsOf } from '../../subjects.js';

export const notForwarded: Rule<Entry> = {
  code: 'wrapper/not-forwarded',
  severity: 'warning',
  explanation:
    '`docker -e NAME` or `mcp-remote --header` takes a variable from its own environment, and this host does not ' +
    'pass that variable on.',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers.notes]\ncommand = "docker"\nargs = ["run", "-i", "-e", "NOTES_TOKEN", "notes"]',
    good: '[mcp_servers.notes]\ncommand = "docker"\nargs = ["run", "-i", "-e", "NOTES_TOKEN", "notes"]\nenv_vars = ["NOTES_TOKEN"]',
  },
  *check({ read, server, target }) {
    const { inherits, allows, removes } = target.harness.environment;
    if (inherits === 'all' || inherits === 'unknown' || read.envFile) return;
    if (server?.launch.kind !== 'local' || read.launch?.kind !== 'local') return;
    const given = new Set([...read.launch.env.keys(), ...server.launch.env.keys(), ...textsOf(read.forwarded)]);
    for (const { name, index } of wantedBy(server)) {
      const isInherited =
        inherits === 'allow-list' ? allows.includes(name) : !new RegExp(removes ?? '$^', 'i').test(name);
      if (isInherited || given.has(name)) continue;
      const { forwardKey, stdio } = target.harness.entry;
      const advice = forwardKey
        ? `List it in "${forwardKey}".`
        : `Add it to "${stdio.env}". ${variableAdvice(target, { field: 'env', key: name }, name)}`;
      const message = `The command needs ${quote(name)} in its environment, and ${target.harness.name} does not pass it on. ${advice}`;
      yield { message, path: server.words[index]?.path ?? server.path };
    }
  },
};

function* wantedBy({ words, references }: Server): Iterable<{ name: string; index: number }> {
  const texts = textsOf(words);
  const run = readDockerRun(texts);
  for (const { value = '', index } of run ? envOptions(run) : [])
    if (/^[A-Za-z_]\w*$/.test(value)) yield { name: value, index };
  const expanded = new Set(references.map(({ value }) => value));
  for (const [index, expander] of expandersOf(texts).entries()) {
    const word = words[index];
    if (expander !== 'mcp-remote' || !word || expanded.has(word)) continue;
    for (const [, name = ''] of word.text.matchAll(/\$\{([A-Za-z_]\w{0,255})\}/g)) yield { name, index };
  }
}
