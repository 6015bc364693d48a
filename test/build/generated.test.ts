import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GENERATED_FILES } from '../../src/build/generated-files.js';
import { REPOSITORY } from '../support/sandbox.js';

test.each(Object.entries(GENERATED_FILES))('%s is current (npm run generate)', (file, render) => {
  expect(readFileSync(join(REPOSITORY, file), 'utf8')).toBe(render());
});
