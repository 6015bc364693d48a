import { describe, expect, test } from 'vitest';
import { readDocument } from '../../../src/core/documents/read.js';
import { parseDotenv } from '../../../src/io/store/dotenv.js';
import { sandbox } from '../../support/sandbox.js';

const VALUE = { first: 'café', last: 'two' };
const SAMPLES = {
  json: '// Note\n{\n  "first": "café",\n  "last": "two"\n}\n',
  toml: '# Note\nfirst = "café"\nlast = "two"\n',
  yaml: '# Note\nfirst: café\nlast: two\n',
  dotenv: '# Note\nfirst="café"\nlast=two\n',
};

describe.each(Object.entries(SAMPLES))('%s', (format, sample) => {
  const read = (text) => {
    if (format === 'dotenv') return Object.fromEntries(parseDotenv(text));
    const outcome = readDocument('file', format, text);
    return outcome.ok ? outcome.value.value : outcome.diagnostics[0].message;
  };

  test.each([
    ['a byte order mark and CRLF', `\uFEFF${sample.replaceAll('\n', '\r\n')}`],
    ['mixed line ends', sample.replace('\n', '\r\n')],
    ['white space at the ends of lines', sample.replaceAll('\n', ' \t\n')],
    ['no final line break', sample.trimEnd()],
  ])('is read the same with %s', (_, text) => {
    expect(read(text)).toEqual(VALUE);
  });

  test('loses no line to the comment before it when lines end in CR', () => {
    const refused = format === 'toml' || format === 'yaml';
    expect(read(sample.replaceAll('\n', '\r'))).toEqual(refused ? expect.stringContaining('carriage return') : VALUE);
  });
});

test('a dotenv file that PowerShell saved as UTF-16 is refused, not taken for empty', async () => {
  const box = sandbox({ '.env': Buffer.from('\uFEFFA=one\r\n', 'utf16le') });
  expect((await box.run(['run', '--from', 'A=file:.env', '--', 'echo', '{{A:-none}}'])).stderr).toContain(
    '[file/encoding]',
  );
});
