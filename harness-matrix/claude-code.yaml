# yaml-language-server: $schema=../schemas/harness.schema.json
version: 1
id: claude-code
name: Claude Code
aliases: [claude]
format: json
rootKey: mcpServers

evidence:
  run:
    kind: measured
    version: 2.1.358
    date: 2026-12-25
    link: https://www.npmjs.com/package/@anthropic-ai/claude-code/v/2.1.358
    note: Linux x64, offline and signed out, with a recording server.
  docs:
    kind: docs
    version: ec68a5b2
    date: 2026-08-22
    link: https://code.claude.com/docs/en/mcp
    note: Read in a mirror of the documentation.

scopes:
  project:
    files: [{ path: .mcp.json }]
    comments: false
    trailingCommas: false
    bom: true
    startsIn: launch-folder
    evidence: [run]
    note: Found from any subfolder, even above the git root.
  user:
    files: &state-file
      - { path: "{env:CLAUDE_CONFIG_DIR}/.claude.json" }
      - { path: "{home}/.claude.json" }
    comments: false
    trailingCommas: false
    bom: true
    startsIn: launch-folder
    evidence: [run]
  local:
    files: *state-file
    under: [projects, "{projectRoot}"]
    comments: false
    trailingCommas: false
    bom: true
    startsIn: launch-folder
    evidence: [run]

entry:
  typeKey: type
  stdio: {}
  http: { type: http }
  sse: { type: sse }
  ws: { type: ws }
  otherTypes: { stdio: stdio, streamable-http: http }
  untypedUrl: invalid
  commandAndUrl: command
  otherKeys: [headersHelper, oauth]
  ignoredKeys: [cwd, enabled, disabled]
  evidence: [run]

oauth: { supported: true, evidence: [docs] }

placeholders:
  - fields: [command, args, env, url]
    expands: ["${NAME}", "${NAME:-DEFAULT}"]
    unset: literal
    emptyTakesDefault: false
    evidence: [run]
  - fields: [headers]
    expands: ["${NAME}", "${NAME:-DEFAULT}"]
    unset: literal
    emptyTakesDefault: false
    expandsTwice: true
    corrupts: { pattern: '\$\{', what: "${" }
    evidence: [run]

url: { beforeExpansion: anything, evidence: [run] }

environment:
  inherits: all
  shellPath: true
  envPath: replaces
  evidence: [run]

withheld:
  - variables: [CLAUDE_CODE_OAUTH_TOKEN, OTEL_*]
    fields: [command, args, env, url, headers]
    evidence: [run]
  - variables: [ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, NPM_TOKEN, NODE_AUTH_TOKEN]
    fields: [url, headers]
    inherited: true
    evidence: [run]

windows: { needsCmd: true, evidence: [docs] }

names:
  reserved: [workspace, computer-use, claude-in-chrome, Claude Preview, Claude Browser]
  evidence: [run]

loading: { badEntry: skipped, scopeClash: replace, evidence: [run] }

approval:
  summary: Servers start only in a trusted folder, and each project server must also be approved.
  steps:
    project: Start Claude Code in this project and approve the servers.
  evidence: [run]
