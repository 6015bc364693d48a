import { variablesWantedBy, type Wanted } from '../../../../core/wrappers/wanted-variables.js';
import { forwardAdvice } from '../../advice.js';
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
      const advice = forwardAdvice(target, name);
      const message = `The command needs ${quote(name)} in its environment, and ${target.harness.name} does not pass it on. ${advice}`;
      yield { message, path: server.words[index]?.path ?? server.path };
    }
  },
};

function wantedBy({ words, references }: Server): Wanted[] {
  const expanded = new Set<unknown>(references.map(({ value }) => value));
  return [...variablesWantedBy(textsOf(words))].filter(
    ({ by, index }) => by === 'docker' || (by === 'mcp-remote' && !expanded.has(words[index])),
  );
}
