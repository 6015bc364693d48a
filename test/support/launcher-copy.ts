import { createRequire } from 'node:module';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { REPOSITORY } from './sandbox.js';

/** Writes a copy of the built launcher into a folder of the sandbox, and returns the names of its files. */
export function copyLauncher(box, folder, needs) {
  const dist = path.join(REPOSITORY, 'dist');
  const { outputFiles } = buildSync({
    entryPoints: [path.join(REPOSITORY, 'src/io/workspace/launcher-copy.ts')],
    bundle: true,
    write: false,
    platform: 'node',
    packages: 'external',
  });
  // The module reads the files beside it, so it runs as if it were in dist/.
  const module = { exports: {} };
  new Function('module', 'require', '__dirname', outputFiles[0].text)(module, createRequire(`${dist}/`), dist);
  const { launcherFiles, keyringFiles } = module.exports;
  const files = [...launcherFiles(needs), ...(needs.keychain ? keyringFiles() : [])];
  for (const { name, content } of files) box.write(`${folder}/${name}`, content);
  return files.map(({ name }) => name);
}
