export const NOTES = { command: 'npx', args: ['-y', 'notes-mcp'], env: { API_KEY: '${NOTES_TOKEN}' } };
export const TRACKER = { url: 'https://mcp.example.test/mcp', headers: { Authorization: 'Bearer ${TRACKER_TOKEN}' } };
export const SECRET = ['made', 'up', '7Qx2Lw9Zk4'].join('-');

export const manifest = (targets, servers, rest = {}) => ({ version: 1, targets, servers, ...rest });

/** Each server's action in a report's file, by name. */
export const actions = ({ json }, index = 0) =>
  Object.fromEntries(json.files[index].servers.map(({ name, action }) => [name, action]));

/** The environment that makes the CLI meet a fault; see fault.cjs. */
export const withFault = (fault, more = {}) => ({
  env: {
    NODE_OPTIONS: `--require ${JSON.stringify(new URL('fault.cjs', import.meta.url).pathname)}`,
    FAULT: fault,
    ...more,
  },
});
