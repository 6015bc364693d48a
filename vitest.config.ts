import { defineConfig } from 'vitest/config';

// test/hosts drives real programs that `npm test` does not install.
const withHosts = Boolean(process.env.MCPFORM_HOSTS_DIR);

export default defineConfig({
  test: {
    include: withHosts ? ['test/**/*.test.ts'] : ['test/*.test.ts', 'test/!(hosts)/**/*.test.ts'],
    setupFiles: ['test/support/scratch-environment.ts'],
    // Commands run in the test's process and change its folder, which a thread cannot do.
    pool: 'forks',
    maxWorkers: '100%',
    // Files share a process, so that the source is loaded once for each core. Only test/hosts replaces a module.
    isolate: withHosts,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
