import { hasFlag } from '../../../../core/wrappers/container.js';
import { entryExample } from '../../rule.js';
import type { ServerRule } from '../../subjects.js';

/** A flag with the next word. The server may have an -e or -v of its own, so the value must fit too. */
const DOCKERS = /^(?:--rm |(?:-e|--env)[ =][A-Z_][A-Z0-9_]+(?:[= ]|$)|(?:-v|--volume)[ =]\S{1,4096}:\/)/;

export const dockerFlagOrder: ServerRule = {
  code: 'wrapper/docker-flag-order',
  example: entryExample(
    '{ "command": "docker", "args": ["run", "-i", "notes", "-e", "REGION=eu"] }',
    '{ "command": "docker", "args": ["run", "-i", "-e", "REGION=eu", "notes"] }',
  ),
  *check({ words, path, commandLine: { container } }) {
    const args = container?.run?.args ?? [];
    for (const [at, { text, index }] of args.entries()) {
      const flag = /^--?[a-z-]{1,12}/.exec(text)?.[0];
      const isDockers =
        DOCKERS.test(`${text} ${args[at + 1]?.text ?? ''}`) ||
        (/^-it?$/.test(text) && container && !hasFlag(container, '-i', '--interactive'));
      if (isDockers)
        yield {
          message: `After the image, ${flag} goes to the container, not to docker. Move it before the image.`,
          path: words[index]?.path ?? path,
        };
    }
  },
};
