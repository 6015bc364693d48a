import { describe, expect, test } from 'vitest';
import { findSecretsInText } from '../../../src/core/secrets/detect.js';
import { findDeclaredSecrets } from '../../../src/core/secrets/in-entry.js';
import { isSecretName } from '../../../src/core/secrets/names.js';
import { nameCredentials } from '../../../src/core/secrets/naming.js';
import { redact } from '../../../src/core/secrets/redact.js';

const S = 'made-up-notes-7Qx2Lw9';
const BODY = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const GITHUB = `gh${'p_'}${BODY}`;
const JWT = `ey${'J'}hbGciOiJIUzI1NiJ9.ey${'J'}zdWIiOiIxIn0.${BODY}`;
const PEM = `-----BEGIN ${'PRIVATE'} KEY-----\n${BODY}\n-----END ${'PRIVATE'} KEY-----`;

const inText = (text, key?) => findSecretsInText(text, { key }).map(({ start, end }) => text.slice(start, end));
const inArgs = (args) =>
  findDeclaredSecrets({ name: 'x', path: [], value: { command: 'x', args } }).map(({ value }) => value);

describe('under a key', () => {
  test.each([
    ['API_KEY', S, S],
    ['DB_PASSWORD', 'hunter2', 'hunter2'],
    ['PGPASSWORD', 'pa$word$$ "q" C:\\new', 'pa$word$$ "q" C:\\new'],
    ['DB_PASS', '481516', '481516'],
    ['clientSecret', S, S],
    ['STRIPE_KEY', S, S],
    ['GITHUB_TOKEN_WORK', S, S],
    ['Authorization', `Bearer ${S}`, S],
    ['Authorization', 'Basic dXNlcjpwYXNz', 'dXNlcjpwYXNz'],
    ['X-Api-Key', S, S],
    ['Authorization', `Bearer\u00A0${S}`, S],
    ['AUTH_HEADER', `Token ${S}`, S],
    ['headersHelper', 'curl -u me:481516 https://example.com', '481516'],
    ['ANYTHING', GITHUB, GITHUB],
    ['ANYTHING', JWT, JWT],
    ['ANYTHING', PEM, PEM],
    ['AWS_SECRET_ACCESS_KEY', `/${BODY}+xy`, `/${BODY}+xy`],
    ['DSN', 'postgres://app:p@ss9@db/app', 'p@ss9'],
    ['DSN', 'postgres://${USER}:hunter2@db/app', 'hunter2'],
    ['DSN', 'postgres://app:${P:-hunter2}@db/app', 'hunter2'],
    ['DSN', 'postgres://app:k8/Zq+9=@db/app', 'k8/Zq+9='],
    ['DSN', 'app:hunter2@tcp(db:3306)/app', 'hunter2'],
    ['Cookie', `session=${S}; theme=dark`, `session=${S}; theme=dark`],
    ['MAPS_APPKEY', S, S],
    ['DSN', 'Server=db;Password=hunter2;Pooling=true', 'hunter2'],
    ['HOOK', `https://hooks.${'slack'}.com/services/T01/B02/${BODY}`, `T01/B02/${BODY}`],
    ['HEADERS', `{"Authorization": "Bearer ${S}", "Version": "2022-06-28"}`, S],
    ['API_KEY', `\${X:-${S}}`, S],
    ['OTHER', `\${NOTES_TOKEN:-${S}}`, S],
    ['OTHER', `{{X:-${GITHUB}}}`, GITHUB],
    ['API_KEY', `\${PREFIX}${BODY}`, BODY],
  ])('%s: finds case %#', (key, text, secret) => expect(inText(text, key)).toEqual([secret]));

  test.each([
    ...[
      '${X}',
      '${env:X}',
      '{env:X}',
      '{{X}}',
      '$X_Y',
      '$token',
      '%MY_VAR%',
      '<X>',
      '${input:a-b}',
      '${user_config.x}',
    ],
    ...['{file:~/.k3y/a1b2}', '${X:-}', '${{ secrets.X }}', '$(op read x)', 'Bearer ${X}', 'key=${X}', '${A:-${B}}'],
    ...['YOUR_API_KEY', 'your-key-here', '<paste it>', `gh${'p_'}${'x'.repeat(36)}`, 'sk-...', 'changeme', '', 'true'],
    ...['op://vault/item/field', 'NOTES_TOKEN', './key.json', '/run/secrets/key', '${HOME}/k3ys/a1b2c3d4', '4096'],
  ])('API_KEY: %s is none', (text) => expect(inText(text, 'API_KEY')).toEqual([]));

  test.each([
    ['MAX_TOKENS', '4096'],
    ['AUTH_MODE', 'oauth'],
    ['DSN', 'postgres://db:5432/app@eu'],
    ['DSN', 'postgres://shop:shop@db/shop'],
    ['DSN', 'app:${PASSWORD}@tcp(db:3306)/app'],
    ['DSN', 'mysql://app:${PASSWORD}@tcp(db:3306)/app'],
    ['KEY_FILE', 'a1b2c3d4e5'],
    ['TOKEN_URL', 'https://example.com/oauth2/token'],
    ['OAUTH_CLIENT_ID', BODY],
    ['JIRA_PROJECT_KEY', 'PLATFORM2X'],
    ['COMMIT', '0ccea05d50547163f1c997e8c3e0feaf7e04b7ff'],
    ['HASH', '$2b$10$abcDEF'],
    ['AZURE_TOKEN_CREDENTIALS', 'AzureCliCredential'],
    ['SSH_KEY', 'id_ed25519_work'],
    ['TOKENIZER', 'cl100k_base'],
    ['bearer_token_env_var', 'TOKEN9X'],
    ['DSN', 'postgres://user:password@localhost/db'],
  ])('%s: %s is none', (key, text) => expect(inText(text, key)).toEqual([]));
});

describe('in arguments', () => {
  test.each([
    [['--api-key', S]],
    [[`--token=${S}`]],
    [['-e', `API_KEY=${S}`]],
    [[`--env=API_KEY=${S}`]],
    [['--header', `Authorization: Bearer ${S}`]],
    [['--header', `X-Api-Key:${S}`]],
    [['-u', `me:${S}`]],
    [['-c', `API_KEY=${S} node server.js`]],
    [['-c', `curl -u me:${S} https://example.com`]],
    [['-c', `server --token "${S}" --quiet`]],
    [[`https://example.com/mcp?a=1&api_key=${S}&b=2`]],
    [[`https://${S}@example.com/mcp`]],
    [['--config', JSON.stringify({ apiKey: S })]],
  ])('finds case %#', (args) => expect(inArgs(args)).toEqual([S]));

  test.each([
    [['-e', 'GITHUB_TOKEN', 'ghcr.io/org/vault-token:a1b2c3d4']],
    [['--token', '--quiet']],
    [['--no-auth', 'server2go.example']],
    [['-u', '1000:1000', `image@sha256:${'ab12'.repeat(16)}`]],
    [['--key', 'name', '--token-file', 'a1b2c3d4']],
    [['git+ssh://git@example.com/a.git', 'http://localhost:3000/@scope']],
  ])('%j holds none', (args) => expect(inArgs(args)).toEqual([]));
});

test('comments are searched, and sentences are not secrets', () => {
  expect(inText(`// old: "API_KEY": "${S}",`)).toEqual([S]);
  expect(inText('# The password: ask someone. Pass --token instead of Basic authentication.')).toEqual([]);
});

test('a finding names a variable and the provider', () => {
  expect(findSecretsInText(GITHUB, { key: 'GH_PAT' })).toMatchObject([{ variable: 'GH_PAT', provider: 'GitHub' }]);
  expect(findSecretsInText(`Bearer ${GITHUB}`, { key: 'Authorization' })).toMatchObject([{ variable: 'GITHUB_TOKEN' }]);
  expect(findSecretsInText(S, { key: 'X-Api-Key' })).toMatchObject([{ variable: 'API_KEY', generic: true }]);
});

test.each([
  ...[
    '${',
    '{{',
    '${A:-',
    '{env:',
    '$(',
    '<a',
    'token=',
    'token="',
    'token=\'a token="',
    'a://',
    'a://a:',
    '-u ',
    'eyJ-',
  ],
  ...['a', 'aB', '1a', ' ', 'A_', 'Bearer ', '$A', '-u a:', 'token: a ', '${A}x', '%a'],
])('a megabyte of %j is read to its end', (piece) => {
  const text = `${piece.repeat(2 ** 20 / piece.length)}\n@ ${GITHUB}`;
  expect(findSecretsInText(text, { key: 'API_KEY' }).at(-1).end).toBe(text.length);
});

test('secret names', () => {
  const secret = ['NOTES_TOKEN', 'DB_PASSWORD', 'FILE_SECRET', 'apiKey', 'GH_PAT', 'OPENAI_KEY', 'DATABASE_URL'];
  const plain = ['REGION', 'PATH', 'PWD', 'MAX_TOKENS', 'KEY_FILE', 'AUTHOR', 'NOTES_URL', 'CLIENT_ID', 'MONKEY'];
  expect([...secret, ...plain].filter(isSecretName)).toEqual(secret);
});

test('redact hides known values in each escaping, and what it finds itself', () => {
  const value = 'a "b"/c&d';
  const text = `${value} ${JSON.stringify(value)} ${encodeURIComponent(value)} ${GITHUB} kept`;
  expect(redact(text, [value, ''])).toBe('<redacted> "<redacted>" <redacted> <redacted> kept');
  expect(redact('abcdef', ['abcd', 'cdef'])).toBe('<redacted>');
});

test('one value gets one name, and different values different names', () => {
  const key = { variable: 'API_KEY', generic: false, server: 'notes' };
  const secrets = [
    { value: 'a', ...key },
    { value: 'b', ...key },
    { value: 'c', ...key },
    { value: 'a', variable: 'TOKEN', generic: true, server: 'other' },
    { value: 'd', variable: 'TOKEN', generic: true, server: 'my-tracker' },
    { value: 'e', variable: 'TAKEN', generic: false },
  ];
  const names = nameCredentials([{ config: {}, secrets }], { env: { TAKEN: 'else' } });
  expect(secrets.map(({ value }) => names.get(value))).toEqual([
    'API_KEY',
    'NOTES_API_KEY',
    'NOTES_API_KEY_2',
    'API_KEY',
    'MY_TRACKER_TOKEN',
    'TAKEN_2',
  ]);
});

test('a label before another label is not the name of the secret', () => {
  const text = `spare key: API_KEY=k8Zq${'2LmP0vXw7Rt5'}`;
  expect(findSecretsInText(text)).toMatchObject([{ variable: 'API_KEY', start: 19, end: text.length }]);
});

test('a header that is given as two arguments', () => {
  expect(inArgs(['--headers', 'X-Api-Key', S, '--headers', 'X-Region', 'eu1-west'])).toEqual([S]);
});
