// Packs the VS Code extension, with its own copy of the language server, into a .vsix.
import fs from 'node:fs';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { license, version } from '../../package.json';
import manifest from '../apps/vscode-extension/extension-manifest.json';
import { NODE, SHIPPED } from './bundles.js';
import { compileMatrix } from './compile-matrix.js';
import { compileMetaSchemas } from './compile-meta-schemas.js';
import { writeNotices } from './notices.js';

const SOURCE = 'src/apps/vscode-extension';
const STAGE = '.build/vscode-extension';
const packagePath = path.resolve(process.argv[2] ?? `mcpform-${version}.vsix`);

fs.rmSync(STAGE, { recursive: true, force: true });
compileMatrix();
const ajv = compileMetaSchemas();
const { metafile } = await build({
  ...NODE,
  entryPoints: [`${SOURCE}/extension.ts`, `${SOURCE}/server.ts`],
  outdir: STAGE,
  external: ['vscode'],
  ...SHIPPED,
});
writeNotices([ajv, ...Object.keys(metafile.inputs)], STAGE);
fs.copyFileSync('LICENSE', `${STAGE}/LICENSE.txt`);
fs.copyFileSync(`${SOURCE}/README.md`, `${STAGE}/README.md`);
fs.writeFileSync(`${STAGE}/package.json`, JSON.stringify({ ...manifest, version, license }, null, 2));
await createVSIX({ cwd: path.resolve(STAGE), packagePath, dependencies: false, allowMissingRepository: true });
