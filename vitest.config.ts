import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // test/hosts drives real programs that `npm test` does not install.
    include: [process.env.MCPFORM_HOSTS_DIR ? 'test/**/*.test.ts' : 'test/!(hosts)/**/*.test.ts'],
    setupFiles: ['test/support/scratch-environment.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
