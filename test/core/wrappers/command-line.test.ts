import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCommandLine } from '../../../src/core/wrappers/command-line.js';
import { variablesWantedBy } from '../../../src/core/wrappers/wanted-variables.js';

/** Words are split at spaces. What follows " | " is one last word. */
function read(line) {
  const [start, last] = line.split(' | ');
  return readCommandLine([...start.split(' '), ...(last ? [last] : [])]);
}

describe('the variables that a command line takes from its environment', () => {
  test.each([
    'docker run -i -e A_TOKEN img',
    'docker run -i --env=A_TOKEN img',
    'docker run -i --env A_TOKEN img',
    'docker run -ie A_TOKEN img',
    'docker run -i -eA_TOKEN img',
    'docker run -i -e=A_TOKEN -e B=1 img -e production',
    'docker run -i --cpu-quota 5000 -e A_TOKEN img',
    'docker --context prod container run -i -e A_TOKEN img',
    'docker exec -i -e A_TOKEN box server -e production',
    'docker compose -f a.yml run --rm -T -e A_TOKEN service -e production',
    'docker-compose run -e A_TOKEN service',
    'docker compose --progress quiet run -e A_TOKEN service',
    'docker --tlsverify --tlscacert ca.pem run -i -e A_TOKEN img',
    'podman --root /x run -i -e A_TOKEN img',
    'docker run -i … -e A_TOKEN img',
    'docker run -i -e A_TOKEN --unknown-switch img -e production',
    'cmd /c docker run -i -e A_TOKEN -e U=a&b img',
    'sh -c | cd /x && docker run -i -v $(pwd):/w -e A_TOKEN img 2>/dev/null',
    'sh -c | # Start it\ndocker run -i \\\n  -e A_TOKEN img\n',
    'sh -c exec"$@" x npx mcp-remote https://a.example --header A:${A_TOKEN}',
    'sh -c | cd /tmp # work here\nexec docker run -i -e A_TOKEN img',
    'sh -c | docker run 2>/dev/null -i -e A_TOKEN img|tee log',
    'docker run {{OPTIONS}} -i -e A_TOKEN img',
    'nerdctl run -i -e A_TOKEN img',
    '/usr/bin/podman run -i -e A_TOKEN img',
    'C:\\Docker\\Docker.exe run -i -e A_TOKEN img',
    'cmd /d /c docker run -i -e A_TOKEN img',
    'cmd /c | docker run -i -e A_TOKEN img',
    'sh -c | exec docker run -i -e A_TOKEN img',
    'sh -c | B=1 docker run -i -e A_TOKEN -e B img',
    'env B=1 docker run -i -e A_TOKEN -e B img',
    'bash -c | cd tools && server --key "$A_TOKEN" --in $PWD',
    'npx -y mcp-remote@1.0 https://a.example --header X-Key:${A_TOKEN}',
    'cmd /c npx mcp-remote https://a.example --header=X-Key:${A_TOKEN}',
    '/opt/bin/mcp-remote https://a.example --static-oauth-client-info {"id":"${A_TOKEN}"}',
    'docker run -i -e A_TOKEN img npx mcp-remote https://a.example --header X-Key:${IN_IMAGE}',
  ])('are A_TOKEN alone in: %s', (line) => {
    expect(variablesWantedBy(read(line)).map(({ name }) => name)).toEqual(['A_TOKEN']);
  });

  test.each([
    'docker run -i img -e production',
    'docker run -i --rm … --env production',
    'docker run -i --name -e img',
    'docker run -i -e A_TOKEN=1 img',
    'docker mcp gateway run -e production',
    'docker run -i -- img -e production',
    'podman run -i --read-only-tmpfs img -e production',
    'sh -c | docker run -d -e A_TOKEN database; ./server',
    'sh -c | for key in a b; do echo $key; done',
    "sh -c | server '$A_TOKEN' ${",
    'server -e production',
    'bash -lc | docker run -i -e A_TOKEN img',
    'sh -c | . ./.env; server $A_TOKEN',
    'env -i docker run -i -e A_TOKEN img',
    'npx server https://a.example/mcp-remote --header X-Key:${A_TOKEN}',
  ])('are none in: %s', (line) => {
    expect(variablesWantedBy(read(line))).toEqual([]);
  });
});

test.each([
  ['docker run -it --rm -v a:/b img:1 stdio', 'img:1'],
  ['cmd /c podman run --pull=always -p80:80 img', 'img'],
  ['sh -c | docker run -i "my/img"', 'my/img'],
  ['sh -c | docker run -v /my\\ dir:/x -i img', 'img'],
  ['sh -c | docker run -i img; docker run alpine clean', undefined],
  ['sh -c | docker run $FLAGS img', undefined],
  ['docker run --unknown word img', undefined],
  ['docker exec -i box server', undefined],
])('the image of "%s" is %s', (line, image) => {
  expect(read(line).container.run?.image.text).toBe(image);
});

test.each([
  ['npx -y @a/b@1.0 stdio', '@a/b@1.0'],
  ['cmd /c npx.cmd --yes b', 'b'],
  ['uvx --from b==1.0 program', 'b==1.0'],
  ['uv tool run b', 'b'],
  ['pnpm dlx b', 'b'],
  ['npx --registry https://a.example b', undefined],
])('the package of "%s" is %s', (line, name) => {
  expect(read(line).runner.package?.text).toBe(name);
});

test('any script is read without an error, and its words point at the script', () => {
  const piece = fc.constantFrom(...'docker run -e A img $ ${ } $( ) ` " \' \\ # ; | & < > * = {'.split(' '), ' ', '\n');
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const [shell] = readCommandLine(['sh', '-c', `x ${pieces.join('')}`]).shells;
    expect(shell.command.every(({ text, index }) => typeof text === 'string' && index === 2)).toBe(true);
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.MCPFORM_FUZZ_RUNS ?? 1000) });
});
