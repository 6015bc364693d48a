import { once } from 'node:events';
import http from 'node:http';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test } from 'vitest';

test("the bridge's fetch outwaits the limits on headers and on the body", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1, bodyTimeout: 1 }));
  const { patientFetch } = await import('../../../src/apps/launcher/patient-fetch.js');
  const server = http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    setGlobalDispatcher(usual);
  });
  const url = `http://127.0.0.1:${server.address().port}`;
  const plainFetchGivesUp = () =>
    expect(fetch(url)).rejects.toMatchObject({ cause: { code: 'UND_ERR_HEADERS_TIMEOUT' } });

  const answer = patientFetch(url).then((response) => response.text());
  const [, response] = await once(server, 'request');
  await plainFetchGivesUp();
  response.write('late');
  await plainFetchGivesUp();
  response.end(' and slow');
  expect(await answer).toBe('late and slow');
});
