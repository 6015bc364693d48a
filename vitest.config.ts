import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // test/hosts drives real programs that `npm test` does not install.
    include: process.env.MCPFORM_HOSTS_DIR ? ['test/**/*.test.ts'] : ['test/*.test.ts', 'test/!(hosts)/**/*.test.ts'],
    setupFiles: ['test/support/scratch-environment.ts'],
    // Commands run in the test's process and change its folder, which a thread cannot do.
    pool: 'forks',
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
