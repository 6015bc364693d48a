import fs from 'node:fs';
import { bundleAll } from './bundles.js';
import { compileMatrix } from './compile-matrix.js';
import { emitDeclarations } from './declarations.js';
import { writeNotices } from './notices.js';
import { buildWebPage } from './web-page.js';

fs.rmSync('dist', { recursive: true, force: true });
compileMatrix();
writeNotices((await Promise.all([bundleAll(), buildWebPage()])).flat(), 'dist');
emitDeclarations();
