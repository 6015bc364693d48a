import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseManifestText, printManifestText } from '../../../src/core/manifest/placeholders.js';
import { parseLauncherText, printLauncherText } from '../../../src/core/template/launcher-text.js';
import { joinParts, PATH_TOKENS, pathPart, textPart, variablePart } from '../../../src/core/template/parts.js';

const RUNS = { seed: 20261, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 2000) };
const pieces = [
  '$',
  '{',
  '}',
  '${',
  '$${',
  '{{',
  '}}',
  ':-',
  'env:',
  'A',
  'b_1',
  '~',
  '/',
  '<',
  '>',
  '%',
  ' ',
  '\n',
  'é',
];
const text = fc.array(fc.constantFrom(...pieces, 'userHome', 'U+24'), { maxLength: 10 }).map((each) => each.join(''));
const template = fc
  .array(
    fc.oneof(
      text.map(textPart),
      fc.constantFrom(...PATH_TOKENS).map(pathPart),
      fc
        .tuple(fc.constantFrom('A', 'env', 'file', '__proto__'), fc.option(text, { nil: undefined }))
        .map(([name, fallback]) => variablePart(name, fallback)),
    ),
    { maxLength: 5 },
  )
  .map(joinParts);

describe("the manifest's placeholders", () => {
  test.each([
    ['', []],
    ['${A}', [variablePart('A')]],
    ['${env:A}', [variablePart('A')]],
    ['<API_KEY>', [variablePart('API_KEY')]],
    ['<html>', [textPart('<html>')]],
    ['x<A>', [textPart('x<A>')]],
    ['${A:-}', [variablePart('A', '')]],
    ['${A:-b:-c}!', [variablePart('A', 'b:-c'), textPart('!')]],
    ['~/x', [pathPart('userHome'), textPart('/x')]],
    ['a~/x', [textPart('a~/x')]],
    ['${projectRoot}${workspaceFolder}', [pathPart('projectRoot'), pathPart('workspaceFolder')]],
    ['$${A}', [textPart('${A}')]],
    ['$A %A% {env:A} $$', [textPart('$A %A% {env:A} $$')]],
  ])('%j', (written, parts) => {
    expect(parseManifestText(written)).toMatchObject({ template: parts, problems: [] });
  });

  test.each([
    ['${A', 'never closed'],
    ['${}', 'Unknown placeholder'],
    ['${input:api-key}', '${API_KEY}'],
    ['${process.env.A}', 'Write ${A}'],
    ['${{ secrets.A }}', 'Write ${A}'],
    ['${A:?unset}', 'required'],
    ['${A-b}', '${A:-text}'],
    ['${A:-${B}}', 'cannot hold a placeholder'],
    ['${CLAUDE_PLUGIN_ROOT}', '${projectRoot}'],
    ['${env:userHome}', 'is a folder'],
  ])('%j is refused with the right spelling', (written, advice) => {
    expect(parseManifestText(written).problems[0].message).toContain(advice);
  });

  test('any text is either refused with a span, or can be printed and read again', () => {
    const property = fc.property(text, (written) => {
      const { template, problems } = parseManifestText(written);
      for (const { start, end } of problems) expect(written.slice(start, end)).toMatch(/^\$\{/);
      if (problems.length === 0) expect(parseManifestText(printManifestText(template)).template).toEqual(template);
    });
    fc.assert(property, RUNS);
  });
});

test("the launcher's spelling says every template, in a form that no host expands", () => {
  const property = fc.property(template, (parts) => {
    const written = printLauncherText(parts);
    expect(parseLauncherText(written)).toEqual(parts);
    expect(written).not.toMatch(/\$|^~|\{env:|\{file:/);
  });
  fc.assert(property, RUNS);
});
