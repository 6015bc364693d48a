import type { ErrorCode } from '../diagnostics/codes.js';
import { LIMITS } from '../diagnostics/limits.js';

/** Unwinds a reader or a splicer. It becomes a diagnostic before it leaves this folder. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly offset?: number,
  ) {
    super(message);
  }
}

export function invalid(language: string, cause: string, offset: number): Refusal {
  return new Refusal('syntax/invalid', `This is not valid ${language}: ${cause}.`, offset);
}

export function tooDeep(offset: number): Refusal {
  return new Refusal(
    'limit/nesting',
    `Values are nested more than ${LIMITS.nesting} levels deep. Flatten them.`,
    offset,
  );
}

export const SINGLE_BACKSLASH =
  'a backslash in double quotes starts an escape. In a Windows path, double each backslash or use forward slashes';
export const CURLY_QUOTES = 'this is a typographic quote. Use a straight one (")';
