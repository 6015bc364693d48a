import type { Harness, UrlFacts } from '../matrix/schema.js';
import { series } from '../matrix/wording.js';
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

const LOOPBACK = /(?:^|\.)localhost\.?$|^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;

/** Whether the URL's traffic leaves this machine unencrypted. */
export function isReadableOnTheWay(url: string): boolean {
  const { scheme, hostname } = urlParts(url);
  return (scheme === 'http' || scheme === 'ws') && hostname !== undefined && !LOOPBACK.test(hostname);
}

/** Why the host does not take this URL for want of encryption. It completes a sentence that begins with the host. */
export function plainHttpRefusal({ url: facts }: Harness, url: string): string | undefined {
  if (facts?.plainHttp !== 'loopback') return undefined;
  const { scheme, hostname } = urlParts(url);
  if (scheme !== 'http' || hostname === undefined || facts.loopbackNames.includes(hostname)) return undefined;
  return `takes plain http only for ${series(facts.loopbackNames)}`;
}

/** Whether the text gets through the check that a host makes before it fills in placeholders. */
export function passesEarlyCheck(rule: UrlFacts['beforeExpansion'] | undefined, written: string): boolean {
  if (rule === undefined || rule === 'anything') return true;
  return urlParts(written).scheme !== undefined && (rule === 'scheme' || URL.canParse(written));
}
