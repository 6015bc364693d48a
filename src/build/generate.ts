import fs from 'node:fs';
import { GENERATED_FILES } from './generated-files.js';

for (const [file, render] of Object.entries(GENERATED_FILES)) fs.writeFileSync(file, render());
