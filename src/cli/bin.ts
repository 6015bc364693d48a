// The executable. Hosts call `run` at every server start, so it loads the launcher alone.
import path from 'node:path';

require(path.join(__dirname, process.argv[2] === 'run' ? 'launcher.cjs' : 'cli.cjs'));
