import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/sandbox.js';

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const table = read('docs/architecture.md').split('## Folders')[1].split('\n## ')[0];
const rows = [...table.matchAll(/^\| `([\w-]+)` \|[^|]*\|([^|]*)\|$/gm)];
const layers = rows.map(([, folder]) => folder);
const folderOf = (file) => relative('src', file).split('/')[0];

test('the table in docs/architecture.md lists every folder, and Biome guards those that it calls pure', () => {
  expect(layers.toSorted()).toEqual(readdirSync(join(REPOSITORY, 'src')).filter((name) => name !== 'index.ts'));
  const pure = rows.filter(([, , mark]) => mark.trim() === 'yes').map(([, folder]) => `src/${folder}/**`);
  expect(JSON.parse(read('biome.json')).overrides[0].includes).toEqual(expect.arrayContaining(pure));
});

test('imports point one way', () => {
  const files = readdirSync(join(REPOSITORY, 'src'), { recursive: true }).filter((name) => /\/.*\.ts$/.test(name));
  const backwards = files
    .map((name) => `src/${name}`)
    .flatMap((file) =>
      [...read(file).matchAll(/(?:from |import\()'(\.[^']*)'/g)]
        .map(([, path]) => join(dirname(file), path))
        .filter((imported) => layers.indexOf(folderOf(imported)) > layers.indexOf(folderOf(file)))
        .map((imported) => `${file} imports ${imported}`),
    );
  expect(backwards).toEqual([]);
});
