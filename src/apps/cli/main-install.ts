// `install` runs in hooks and CI, so it has a bundle that holds no other command and loads sooner.
import { addInstallCommand } from './commands/install.js';
import { emptyProgram, runProgram } from './run-program.js';

const program = emptyProgram();
addInstallCommand(program);
void runProgram(program, process.argv.slice(2));
