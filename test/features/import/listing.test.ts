import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseManifestText, printManifestText } from '../../../src/core/manifest/placeholders.js';
import { mapLaunch, referencesOf, valuesOf } from '../../../src/core/template/launch.js';
import { convertListing } from '../../../src/features/import/listing/convert.js';
import { listing } from '../../support/registry.js';

const convert = (value, choice = {}) => convertListing({ value, place: () => ({}) }, { name: 'notes', ...choice });
const printed = (value, choice) => mapLaunch(convert(value, choice).value.server.launch, printManifestText);
const commandOf = (value, choice) => [printed(value, choice).command, ...printed(value, choice).args].join(' ');
const named = (name, value, rest = {}) => ({ type: 'named', name, value, ...rest });
const positional = (value) => ({ type: 'positional', value });
const oci = (rest) => ({ registryType: 'oci', identifier: 'example/notes:1.2', ...rest });
const remote = (rest) =>
  listing({}, { packages: [], remotes: [{ type: 'streamable-http', url: 'https://example.com', ...rest }] });
const TOKEN = { name: 'NOTES_TOKEN', description: 'Your\ntoken', isRequired: true, isSecret: true };

test.each([
  [{}, 'npx -y @example/notes@1.2.3'],
  [
    { runtimeArguments: [positional('-y')], registryBaseUrl: 'https://packages.example.com' },
    'npx -y --registry https://packages.example.com @example/notes@1.2.3',
  ],
  [
    {
      registryType: 'pypi',
      identifier: 'notes',
      runtimeArguments: [named('-p', '3.13'), positional('serve'), positional('--all')],
    },
    'uvx -p 3.13 notes@1.2.3 serve --all',
  ],
  [
    { registryType: 'nuget', identifier: 'Ex.Notes', packageArguments: [positional('start')] },
    'dnx Ex.Notes@1.2.3 --yes -- start',
  ],
  [oci({ environmentVariables: [TOKEN] }), 'docker run -i --rm -e NOTES_TOKEN example/notes:1.2'],
  [
    oci({ identifier: 'example/notes', registryBaseUrl: 'https://images.example.com' }),
    'docker run -i --rm images.example.com/example/notes:1.2.3',
  ],
  [
    oci({
      environmentVariables: [TOKEN],
      runtimeArguments: ['run', '-i', '--rm', '-e', 'NOTES_TOKEN', 'example/notes'].map(positional),
    }),
    'docker run -i --rm -e NOTES_TOKEN example/notes:1.2',
  ],
  [oci({ runtimeArguments: [named('--rm', 'other/image')] }), 'docker run -i --rm example/notes:1.2'],
  [
    {
      packageArguments: [
        named('--port', undefined, { isRequired: true, default: '80' }),
        named('--verbose'),
        named('--safe', undefined, { isRequired: true, format: 'boolean' }),
        named('--pair', '{a}:{constructor}', { variables: { a: { is_required: true } } }),
        { type: 'positional', valueHint: 'rootDir', isRequired: true },
      ],
    },
    'npx -y @example/notes@1.2.3 --port ${NOTES_PORT:-80} --safe --pair ${NOTES_A}:{constructor} ${NOTES_ROOT_DIR}',
  ],
])('command %#', (pack, command) => expect(commandOf(listing(pack))).toBe(command));

test('declares variables with their descriptions', () => {
  const { variables } = convert(listing({ environmentVariables: [TOKEN, { name: 'OPTIONAL' }] })).value;
  expect([...variables]).toEqual([
    ['NOTES_TOKEN', { description: 'Your token', secret: true, source: { from: 'env' } }],
  ]);
});

test('an optional setting goes with its flag, unless it is asked for', () => {
  const value = listing(
    oci({ runtimeArguments: [named('-e', 'KEY={key}', { variables: { key: { isSecret: true } } })] }),
  );
  expect(commandOf(value)).toBe('docker run -i --rm example/notes:1.2');
  expect(commandOf(value, { with: ['KEY'] })).toBe('docker run -i --rm -e KEY example/notes:1.2');
  expect([...printed(value, { with: ['KEY'] }).env]).toEqual([['KEY', '${KEY}']]);
  expect(convert(value, { with: ['KYE'] }).diagnostics[0].code).toBe('listing/unknown-input');
});

test("a remote's variables carry the server's name, so that it cannot ask for one that is set already", () => {
  const headers = [
    { name: 'Authorization', value: 'Bearer {GITHUB_TOKEN}', variables: { GITHUB_TOKEN: { isRequired: true } } },
  ];
  const launch = printed(remote({ type: 'sse', url: 'https://example.com/{team}', variables: { team: {} }, headers }));
  expect(launch).toMatchObject({ transport: 'sse', url: 'https://example.com/${NOTES_TEAM}' });
  expect([...launch.headers]).toEqual([['Authorization', 'Bearer ${NOTES_GITHUB_TOKEN}']]);
});

test.each([
  ...['${HOME}', 'a${env:X}', '<API_KEY>', '~/.ssh'].map((text) => [
    { packageArguments: [positional(text)] },
    'undeclared-reference',
  ]),
  [{ packageArguments: [named('--a', undefined, { isRequired: true, default: '}${X' })] }, 'undeclared-reference'],
  [{ packageArguments: [named('${X}', 'a')] }, 'undeclared-reference'],
  ...[[named('-e', 'X')], [positional('--env=X')], [positional('-e'), positional('X')]].map((runtimeArguments) => [
    oci({ runtimeArguments }),
    'undeclared-reference',
  ]),
  ...['-eX', '--env-file=.env', '--privileged'].map((word) => [
    oci({ runtimeArguments: [positional(word)] }),
    'runner-option',
  ]),
  [{ runtimeArguments: [named('--package', 'other')] }, 'runner-option'],
  ...['--call=x', 'github:a/b', './x', 'a@npm:b', 'a.tgz'].map((identifier) => [{ identifier }, 'identifier']),
  ...['latest', '^1.2.3', '1.2', '1.x', undefined].map((version) => [{ version }, 'unpinned']),
  [oci({ identifier: 'example/notes:latest' }), 'unpinned'],
  ...['${VERSION}', '{{VERSION}}', '$VERSION', '$(Version)'].map((version) => [{ version }, 'release-token']),
  [{ packageArguments: [positional('a\u001b[2K')] }, 'control-character'],
  [{ environmentVariables: [{ ...TOKEN, name: 'userHome' }] }, 'invalid'],
  [{ environmentVariables: 'none' }, 'invalid'],
  [{ registryType: 'mcpb' }, 'unsupported'],
  [{ transport: { type: 'sse' } }, 'unsupported'],
])('refuses %j', (pack, code) => expect(convert(listing(pack)).diagnostics?.[0].code).toBe(`listing/${code}`));

test('a refusal names the ways that work', () => {
  const value = listing({ version: 'latest' }, { remotes: remote().remotes });
  expect(convert(value).diagnostics[1].message).toContain('--via remote');
  expect(printed(value, { via: 'remote' }).url).toBe('https://example.com');
});

test('whatever a listing holds, the manifest reads only the variable that it declares', () => {
  const text = fc
    .array(fc.constantFrom('$', '{', '}', '{v}', '${', 'X', '<', '>', '~', '/', ':-', 'userHome'), { maxLength: 6 })
    .map((all) => all.join(''));
  const property = fc.property(text, text, (value, fallback) => {
    const outcome = convert(
      listing({
        packageArguments: [named('--a', value, { isRequired: true, variables: { v: { default: fallback } } })],
      }),
    );
    if (!outcome.ok) return;
    const { launch } = outcome.value.server;
    const reread = mapLaunch(launch, (template) => parseManifestText(printManifestText(template)).template);
    expect(reread).toEqual(launch);
    expect(referencesOf(reread).every(({ variable }) => variable.name === 'NOTES_V')).toBe(true);
    expect(valuesOf(reread).flatMap(({ value }) => value.filter(({ kind }) => kind === 'path'))).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 300) });
});
