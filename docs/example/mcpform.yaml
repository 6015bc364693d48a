version: 1
targets: [claude-code, codex, claude-desktop]

servers:
  notes:
    command: npx
    args: [-y, "@example/notes-mcp", --region, "${REGION:-eu-west-1}"]
    env:
      API_KEY: ${NOTES_TOKEN}
  tracker:
    url: https://mcp.example.com/mcp
    headers:
      Authorization: Bearer ${TRACKER_TOKEN}

variables:
  TRACKER_TOKEN: { description: Personal token for the tracker }
