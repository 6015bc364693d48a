// Random histories of manifest edits, hand edits, installs and failures.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { manifest, NOTES, SECRET, TRACKER, withFault } from '../../support/manifests.js';
import { sandbox } from '../../support/sandbox.js';

const ORIGINAL = {
  '.gemini/settings.json':
    '{\n  // my note\n  "theme": "dark",\n  "mcpServers": {\n    "mine": {"command":   "x"}\n  }\n}',
  '.codex/config.toml': "# my note\r\nmodel = 'x'\r\n\r\n[mcp_servers.mine]\r\ncommand   = 'x'\r\n",
  '~/.hermes/config.yaml': '# my note\nmcp_servers:\n    mine: {command:   x}\n',
};
const DECLARATIONS = [NOTES, TRACKER, { command: 'plain', args: ['a b'], timeout: '90s' }, { ...NOTES, cwd: 'tools' }];
const env = { NOTES_TOKEN: SECRET, TRACKER_TOKEN: `${SECRET}2` };

const step = fc.oneof(
  fc.record({
    targets: fc.subarray(['gemini', 'codex', 'hermes'], { minLength: 1 }),
    servers: fc.dictionary(fc.constantFrom('a', 'b', 'c.d'), fc.constantFrom(...DECLARATIONS)),
  }),
  fc.record({ comment: fc.constantFrom(...Object.keys(ORIGINAL)) }),
  fc.constant({ expand: true }),
  fc.record({ args: fc.constantFrom(['install'], ['install', '--dry-run'], ['install', '--force'], ['uninstall']) }),
  fc.record({ fault: fc.tuple(fc.constantFrom('kill', 'full', 'short'), fc.nat(24)) }),
);

test('foreign bytes survive every history, and no secret is left in a file or shown', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      const box = sandbox({ ...ORIGINAL, 'mcpform.yaml': manifest(['gemini', 'codex', 'hermes'], { a: NOTES }) });
      const expected = { ...ORIGINAL };
      const run = async (args, options = { env }) => {
        const result = await box.run(args, options);
        expect(result.output).not.toContain(SECRET);
        for (const [file, text] of Object.entries(expected)) {
          for (const line of text.split(/\r?\n/)) expect(box.read(file)).toContain(line);
        }
        return result;
      };
      await run(['install']);

      for (const each of steps) {
        if (each.targets) box.write('mcpform.yaml', manifest(each.targets, each.servers));
        if (each.args) await run(each.args);
        if (each.fault) await run(['install'], withFault(each.fault.join(':'), env));
        if (each.comment) {
          const line = each.comment.endsWith('.json') ? '// added by hand\n' : '# added by hand\n';
          box.write(each.comment, line + box.read(each.comment));
          expected[each.comment] = line + expected[each.comment];
        }
        if (each.expand) {
          // As Gemini's own commands do to a file that is up to date.
          const file = '.gemini/settings.json';
          expect((await run(['install'])).status).toBe(0);
          box.write(file, box.read(file).replaceAll('${NOTES_TOKEN}', SECRET));
          expect((await run(['install'])).status).toBe(0);
        }
      }

      expect((await run(['install'])).status).toBe(0);
      expect(JSON.stringify(box.snapshot())).not.toContain(SECRET);
      expect((await run(['install', '--check'])).status).toBe(0);
      await run(['uninstall']);
      for (const [file, text] of Object.entries(expected)) expect(box.read(file)).toBe(text);
    }),
    { seed: 20261225, numRuns: Math.min(Number(process.env.MCPFORM_FUZZ_RUNS ?? 8), 200), endOnFailure: true },
  );
}, 3_600_000);
