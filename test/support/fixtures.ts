import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY, sandbox } from './sandbox.js';

/** A sandbox with the files of a folder in test/fixtures at their `places`. `/project/` and `/home/` become its own. */
export function sandboxFrom(folder, places, otherFiles = {}) {
  const box = sandbox(otherFiles);
  for (const [name, place] of Object.entries(places)) {
    const text = fs.readFileSync(path.join(REPOSITORY, 'test/fixtures', folder, name), 'utf8');
    box.write(place, text.replace(/"(?=\/(?:project|home)\/)/g, `"${box.base}`));
  }
  return box;
}
