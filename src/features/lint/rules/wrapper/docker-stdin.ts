import { hasFlag } from '../../../../core/wrappers/container.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

export const dockerStdin: ServerRule = {
  code: 'wrapper/docker-stdin',
  anyHost: true,
  example: entryExample(
    '{ "command": "docker", "args": ["run", "--rm", "notes"] }',
    '{ "command": "docker", "args": ["run", "-i", "--rm", "notes"] }',
  ),
  *check({ words, commandLine: { container } }) {
    const word = container?.run && words[container.run.word.index];
    if (!word || hasFlag(container, '-i', '--interactive')) return;
    yield { message: 'Without -i, the container cannot read requests. Add "-i" after "run".', path: word.path };
  },
};
