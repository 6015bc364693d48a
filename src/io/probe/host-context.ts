import { unlessFailed } from '../../core/diagnostics/diagnostic.js';
import { LIMITS } from '../../core/diagnostics/limits.js';
import type { HostContext } from '../../core/host-config/model.js';
import type { Site } from '../../core/matrix/locate.js';
import { readText } from '../files/read-text.js';
import { parseDotenv } from '../store/dotenv.js';

/** Stands for a value that only the user could give. */
export const ANSWER = 'mcpform-answer';

/** The disk as a host that was started in `launchFolder` sees it. */
export function hostContextAt({ machine, root, exists, list }: Site, launchFolder: string): HostContext {
  const readDotenv = (file: string): Record<string, string> | undefined => {
    const text = readFile(file, LIMITS.dotenvBytes);
    return text === undefined ? undefined : Object.fromEntries(parseDotenv(text));
  };
  return { machine, root, exists, list, launchFolder, readFile, readDotenv, answer: () => ANSWER };
}

/** To a host, a file that it cannot read is as good as missing. `.env` is often a folder. */
function readFile(file: string, limit?: number): string | undefined {
  return unlessFailed(() => readText(file, file, limit));
}
