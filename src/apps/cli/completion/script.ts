import type { Command } from 'commander';
import { MATRIX } from '../../../core/matrix/built-in.js';
import { bashScript } from './bash.js';
import { fishScript } from './fish.js';
import { outline } from './outline.js';
import { zshScript } from './zsh.js';

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export type Shell = keyof typeof SCRIPTS;

export function completionScript(program: Command, shell: Shell): string {
  return SCRIPTS[shell](outline(program, MATRIX));
}
