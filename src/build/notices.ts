import fs from 'node:fs';
import path from 'node:path';

/** Collects the licence of every package that has a file among `inputs`. */
export function writeNotices(inputs: readonly string[], outputFolder: string): void {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  const sections = ['mcpform bundles the following packages.', ...new Set(notices)];
  fs.writeFileSync(
    path.join(outputFolder, 'THIRD-PARTY-NOTICES.txt'),
    `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
  );
}
