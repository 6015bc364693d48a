import { execFileSync } from 'node:child_process';

export function emitDeclarations(): void {
  const options = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--strict'];
  const modules = ['--module', 'preserve', '--target', 'es2023', '--types', 'node', '--rootDir', 'src'];
  const args = ['node_modules/typescript/bin/tsc', ...options, ...modules, '--outDir', 'dist/types', 'src/index.ts'];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}
