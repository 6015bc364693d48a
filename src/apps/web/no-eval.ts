import { config } from 'zod/mini';

// Zod otherwise tries `new Function` as it builds a schema, which the page's policy forbids.
config({ jitless: true });
