import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import { SHIPPED } from './bundles.js';

/** Builds the page as one file, and returns the files that went into it. */
export async function buildWebPage(): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/apps/web/main.ts', 'src/apps/web/page.css'],
    minify: true,
    target: 'es2023',
    outdir: 'dist',
    write: false,
    ...SHIPPED,
  });
  const output = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  const [script, style] = [output('.js'), output('.css')];
  // esbuild escapes a closing tag. After an opening one, HTML might not end the script where it should.
  if (/<script/i.test(script)) throw new Error('The script of the page must not hold "<script".');
  const parts = new Map([
    ['policy', `<meta http-equiv="Content-Security-Policy" content="${policy(script, style)}" />`],
    ['style', `<style>${style}</style>`],
    ['script', `<script>${script}</script>`],
  ]);
  const page = fs.readFileSync('src/apps/web/page.html', 'utf8');
  fs.mkdirSync('dist', { recursive: true });
  fs.writeFileSync(
    'dist/mcpform.html',
    page.replace(/<!-- (\w+) -->/g, (comment, name) => parts.get(name) ?? comment),
  );
  return Object.keys(metafile.inputs);
}

/** Only this script and this style run, nothing loads, and no string can become markup. */
function policy(script: string, style: string): string {
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
}
