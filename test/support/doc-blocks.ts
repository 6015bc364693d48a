import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from './sandbox.js';

/** The fenced blocks of one language in a page of the manual, so that tests run what readers copy. */
export function docBlocks(page, language) {
  const text = fs.readFileSync(path.join(REPOSITORY, 'docs', page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}
