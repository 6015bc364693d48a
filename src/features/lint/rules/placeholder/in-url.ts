import { passesEarlyCheck } from '../../../../core/host-config/url.js';
import { USE_MANIFEST } from '../../advice.js';
import type { EntryRule } from '../../subjects.js';

export const placeholderInUrl: EntryRule = {
  code: 'placeholder/in-url',
  example: {
    file: '.vscode/mcp.json',
    bad: '{ "servers": { "notes": { "type": "http", "url": "${env:NOTES_URL}" } } }',
    good: '{ "servers": { "notes": { "type": "http", "url": "https://${env:NOTES_HOST}/mcp" } } }',
  },
  *check({ read: { launch }, server, path, target: { harness } }) {
    const needs = harness.url?.beforeExpansion;
    if (launch?.kind !== 'remote') return;
    if (!server?.references.some(({ slot, part }) => slot.field === 'url' && part)) return;
    if (passesEarlyCheck(needs, launch.url.text)) return;
    const parts = needs === 'scheme' ? 'scheme' : 'scheme and port';
    const message = `${harness.name} checks the URL before it expands placeholders, and drops this server. Write the ${parts} as plain text, or ${USE_MANIFEST}.`;
    yield { message, path: [...path, ...launch.url.path] };
  },
};
