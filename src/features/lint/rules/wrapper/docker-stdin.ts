import { hasFlag } from '../../../../core/wrappers/container.js';
import type { Rule } from '../../rule.js';
import type { Server } from '../../subjects.js';

export const dockerStdin: Rule<Server> = {
  code: 'wrapper/docker-stdin',
  anyHost: true,
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "docker", "args": ["run", "--rm", "notes"] } } }',
    good: '{ "mcpServers": { "notes": { "command": "docker", "args": ["run", "-i", "--rm", "notes"] } } }',
  },
  *check({ words, commandLine: { container } }) {
    const word = container?.run && words[container.run.word.index];
    if (!word || hasFlag(container, '-i', '--interactive')) return;
    yield { message: 'Without -i, the container cannot read requests. Add "-i" after "run".', path: word.path };
  },
};
