import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Writes the library's declarations: those of src/index.ts and of the files that they import. */
export function emitDeclarations(): void {
  const options = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--strict'];
  const modules = ['--module', 'preserve', '--target', 'es2023', '--types', 'node', '--rootDir', 'src'];
  const args = ['node_modules/typescript/bin/tsc', ...options, ...modules, '--outDir', '.build/types', 'src/index.ts'];
  execFileSync(process.execPath, args, { stdio: 'inherit' });

  const needed = new Set(['index.d.ts']);
  for (const file of needed) {
    fs.cpSync(path.join('.build/types', file), path.join('dist/types', file));
    const text = fs.readFileSync(path.join('dist/types', file), 'utf8');
    for (const [, name] of text.matchAll(/from '(\.[^']*)\.js'/g)) needed.add(path.join(file, '..', `${name}.d.ts`));
  }
}
