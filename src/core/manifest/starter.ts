import { renderYaml } from '../documents/render-yaml.js';
import { type TargetName, targetText } from '../matrix/target.js';

/** The name of the copy of the JSON Schema that stands beside a manifest, so that editors need no network. */
export const SCHEMA_FILE = 'mcpform.schema.json';

/** What a new manifest targets when no host is named or found. */
export const STARTER_TARGETS = ['claude-code'];

const EXAMPLES = `  # notes:
  #   command: npx
  #   args: [-y, "@example/notes-mcp"]
  #   env:
  #     API_KEY: \${NOTES_TOKEN}
  # tracker:
  #   url: https://mcp.example.com/mcp
  #   headers:
  #     Authorization: Bearer \${TRACKER_TOKEN}
`;

/** A manifest with no servers. `schema` points editors at SCHEMA_FILE, which the caller then writes. */
export function starterManifest(targets: readonly TargetName[], { examples = false, schema = false } = {}): string {
  return [
    schema ? `# yaml-language-server: $schema=./${SCHEMA_FILE}\n` : '',
    '# After a change, run "mcpform install". Write a secret as ${NAME}, never its value.\n',
    'version: 1\n',
    `${renderYaml({ targets: targets.map(targetText) })}\n`,
    '\nservers:\n',
    examples ? EXAMPLES : '',
  ].join('');
}
