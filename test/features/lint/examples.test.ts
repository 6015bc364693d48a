import { describe, expect, test } from 'vitest';
import { usualSeverity } from '../../../src/core/diagnostics/codes.js';
import { allRules } from '../../../src/features/lint/all-rules.js';
import { applyFix, lintFiles } from './support.js';

test('codes are unique and read family/name', () => {
  const codes = allRules().map(({ code }) => code);
  expect(new Set(codes).size).toBe(codes.length);
  for (const code of codes) expect(code).toMatch(/^[a-z]+\/[a-z-]+$/);
});

describe.each(allRules())('$code', ({ code, example: { file, bad, good, beside } }) => {
  const findings = (text) => lintFiles({ ...beside, [file]: text });

  test('reports its bad example, with a place', () => {
    const position = { line: expect.any(Number), column: expect.any(Number), endColumn: expect.any(Number) };
    const expected = { code, severity: usualSeverity(code), file, path: expect.stringMatching(/^\$/), ...position };
    expect(findings(bad)).toContainEqual(expect.objectContaining(expected));
  });

  test('has a good example that no rule reports', () => {
    expect(findings(good)).toEqual([]);
  });

  const fix = findings(bad).find((each) => each.code === code)?.fix;
  if (!fix) return;
  test('has a fix that leaves nothing to report', () => {
    expect(findings(applyFix(bad, fix))).toEqual([]);
  });
});
