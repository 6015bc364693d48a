import { envOptions, hasFlag, readDockerRun } from '../../../../core/wrappers/container.js';
import { quote, type Rule } from '../../rule.js';
import { type Server, textsOf } from '../../subjects.js';

const FOR_THE_CLIENT =
  /^(?:(?:DOCKER|CONTAINERS?|CONTAINERD|PODMAN|XDG)_|(?:PATH|HOME|USERPROFILE|PROGRAMDATA|SSH_AUTH_SOCK)$)/i;

export const dockerEnv: Rule<Server> = {
  code: 'wrapper/docker-env',
  severity: 'warning',
  explanation:
    'A variable in `env` reaches the docker client, but not the container. Each one must be named with `-e` ' +
    'before the image.',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "docker", "args": ["run", "-i", "notes"], "env": { "REGION": "eu" } } } }',
    good: '{ "mcpServers": { "notes": { "command": "docker", "args": ["run", "-i", "-e", "REGION", "notes"], "env": { "REGION": "eu" } } } }',
  },
  *check({ launch, words, references }) {
    const run = readDockerRun(textsOf(words));
    if (!run || launch.kind !== 'local' || hasFlag(run, '--env-host')) return;
    const passed = new Set(envOptions(run).map(({ value }) => value?.replace(/=.*/s, '')));
    for (const { slot, name } of references) if (slot.field === 'args') passed.add(name);
    // Podman takes `-e PREFIX*`.
    const prefixes = [...passed].flatMap((name) => (name?.endsWith('*') ? name.slice(0, -1) : []));
    for (const [name, { path }] of launch.env) {
      if (passed.has(name) || prefixes.some((prefix) => name.startsWith(prefix)) || FOR_THE_CLIENT.test(name)) continue;
      yield {
        message: `${quote(name)} reaches docker but not the container. Add "-e", ${quote(name)} before the image.`,
        path,
        at: 'key',
      };
    }
  },
};
