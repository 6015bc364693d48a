import { expect } from 'vitest';
import { CODES } from '../../src/core/diagnostics/codes.js';

/** Holds a reported code and severity against the registry. Lint lowers an error to a warning when it guesses the host. */
export function expectRegistered({ code, severity }) {
  const [severities = []] = CODES[code] ?? [];
  expect(severities.includes('error') ? [...severities, 'warning'] : severities, code).toContain(severity);
}
