import harnesses from './harnesses.generated.json';
import type { Harness } from './schema.js';

/** harness-matrix/, checked and compiled by the build. */
export const MATRIX = harnesses as unknown as readonly Harness[];
