import { findReferences } from '../../../../core/host-config/references.js';
import { quote } from '../../../../core/secrets/quote.js';
import { envOptions, hasFlag } from '../../../../core/wrappers/container.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

const FOR_THE_CLIENT =
  /^(?:(?:DOCKER|CONTAINERS?|CONTAINERD|PODMAN|XDG)_|(?:PATH|HOME|USERPROFILE|PROGRAMDATA|SSH_AUTH_SOCK)$)/i;

export const dockerEnv: ServerRule = {
  code: 'wrapper/docker-env',
  example: entryExample(
    '{ "command": "docker", "args": ["run", "-i", "notes"], "env": { "REGION": "eu" } }',
    '{ "command": "docker", "args": ["run", "-i", "-e", "REGION", "notes"], "env": { "REGION": "eu" } }',
  ),
  *check({ launch, words, commandLine: { container } }) {
    if (!container?.run || launch.kind !== 'local' || hasFlag(container, '--env-host')) return;
    const passed = new Set(envOptions(container).map(({ value }) => value?.replace(/=.*/s, '')));
    // A variable that an argument refers to is there for the host or a shell to fill in.
    for (const { text } of words) for (const { name } of findReferences(text, new Map())) passed.add(name);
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
