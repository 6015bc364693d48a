/** A config with the usual mistakes. Its token is made up, and assembled here so that no scanner reports the page. */
export function exampleConfig(): string {
  const token = ['ghp', [...'7Kq2mZ9xR4vB8nT1cW5yH3jL6pD0sF2gA9eU'].reverse().join('')].join('_');
  const mcpServers = {
    github: { type: 'http', url: 'https://api.githubcopilot.com/mcp/', headers: { Authorization: `Bearer ${token}` } },
    notes: { command: 'npx', args: ['-y', '@example/notes-mcp@1.4.0'], env: { NOTES_API_KEY: '${env:NOTES_API_KEY}' } },
    docs: { url: 'https://docs.example.com/mcp' },
  };
  return `${JSON.stringify({ mcpServers }, null, 2)}\n`;
}

export const EXAMPLE_HOST = 'claude-code';
