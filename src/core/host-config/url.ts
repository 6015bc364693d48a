import { literalStart } from './references.js';

export interface UrlParts {
  /** In lower case. Undefined if a placeholder hides it, or there is none. */
  readonly scheme: string | undefined;
  /** Undefined if a placeholder hides it. */
  readonly hostname: string | undefined;
  readonly isValid: boolean;
}

/** What can be told of a URL that may hold placeholders. */
export function urlParts(written: string): UrlParts {
  const text = written.trim();
  const start = literalStart(text);
  const scheme = /^([a-z][a-z\d+.-]{0,31}):\/\//i.exec(start)?.[1]?.toLowerCase();
  // With an @ further on, what follows the colon is a password and no port.
  const beforePort = text.includes('@') ? undefined : /^[^/]*\/\/[\w.-]+(?=:$)/.exec(start)?.[0];
  const known = start === text ? text : (/^[^/]*\/\/[^/?#]*(?=[/?#])/.exec(start)?.[0] ?? beforePort);
  if (known === undefined) {
    return { scheme, hostname: undefined, isValid: scheme !== undefined || /^[a-z]*(?::\/?)?$/i.test(start) };
  }
  const isValid = scheme !== undefined && URL.canParse(known);
  return { scheme, hostname: isValid ? new URL(known).hostname : undefined, isValid };
}
