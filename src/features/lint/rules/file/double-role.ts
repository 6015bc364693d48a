import { pluginTokens } from '../../../../core/host-config/fit.js';
import { projectFolder } from '../../../../core/host-config/identify.js';
import { usualPath } from '../../../../core/matrix/locate.js';
import { joinPath } from '../../../../core/matrix/machine.js';
import type { FileRule } from '../../subjects.js';

export const doubleRole: FileRule = {
  code: 'file/double-role',
  example: {
    file: '.mcp.json',
    bad: '{ "mcpServers": { "notes": { "command": "${CLAUDE_PLUGIN_ROOT}/notes" } } }',
    good: '{ "mcpServers": {} }',
    beside: { '.claude-plugin/plugin.json': '{ "name": "notes" }' },
  },
  *check({ document, target, readers, path, options: { site } }) {
    const other = readers.find(({ harness }) => !harness.plugin);
    if (!site || !other || !pluginTokens(target).some((token) => document.text.includes(token))) return;
    const inFolder = (folder: string): string => joinPath(site.machine.platform, folder, '.git');
    const marker = inFolder(projectFolder(target, path) ?? site.root);
    if (marker !== inFolder(site.root) && !site.exists(marker)) return;
    const message =
      `${other.harness.name} also loads this file as the project's config, and then leaves the plugin's placeholders as text. ` +
      `Move the servers into ${usualPath(target)}.`;
    yield { message, path: [target.harness.rootKey], at: 'key' };
  },
};
