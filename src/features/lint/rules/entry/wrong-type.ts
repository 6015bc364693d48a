import type { KeyPath } from '../../../../core/diagnostics/position.js';
import { isList, isObject, type Json } from '../../../../core/documents/json-value.js';
import { urlKeys } from '../../../../core/host-config/read-entry.js';
import { costOfBadEntry } from '../../certainty.js';
import { replaceSpan } from '../../fixes.js';
import { type Finding, quote, type Rule } from '../../rule.js';
import type { Entry } from '../../subjects.js';

export const wrongType: Rule<Entry> = {
  code: 'entry/wrong-type',
  severity: 'error',
  explanation:
    'A part of the entry has the wrong type, such as a number in `env` or a string for `args`. A number or ' +
    'boolean in place of a string is a warning where it is unknown whether the host converts it.',
  example: {
    file: '.codex/config.toml',
    bad: '[mcp_servers.notes]\ncommand = "notes-mcp"\nenv = { PORT = 8080 }',
    good: '[mcp_servers.notes]\ncommand = "notes-mcp"\nenv = { PORT = "8080" }',
  },
  *check(entry) {
    const {
      fields,
      path,
      target: { harness },
    } = entry;
    if (!fields) {
      yield { message: `${quote(entry.name)} must be an object with a command or a URL.`, path };
      return;
    }
    const { stdio, http, typeKey, forwardKey, bearerKey, headerVariablesKey } = harness.entry;
    const wrong = (key: string, type: string): Finding => ({
      message: `"${key}" must be ${type}.${costOfBadEntry(harness)}`,
      path: [...path, key],
    });
    for (const [key, value] of Object.entries(fields)) {
      if (key === (stdio.argsInCommand ? 'command' : 'args')) {
        if (!isList(value)) yield wrong(key, 'a list of strings, one for each word');
        else
          for (const [index, item] of value.entries())
            if (typeof item !== 'string') yield* notText(entry, [key, index], item);
      } else if (key === stdio.env || key === http?.headers || key === headerVariablesKey) {
        if (!isObject(value)) yield wrong(key, 'an object of names and values');
        else
          for (const [name, item] of Object.entries(value))
            if (typeof item !== 'string') yield* notText(entry, [key, name], item);
      } else if (key === forwardKey) {
        if (!isList(value)) yield wrong(key, 'a list of names');
      } else if (
        typeof value !== 'string' &&
        ['command', typeKey, stdio.cwd, bearerKey, ...urlKeys(harness.entry)].includes(key)
      ) {
        yield wrong(key, key === 'command' ? 'one string. Put the arguments in "args"' : 'a string');
      }
    }
  },
};

function* notText(
  { file: { document }, target: { harness }, path }: Entry,
  below: KeyPath,
  value: Json,
): Iterable<Finding> {
  const { coercesValues } = harness.entry;
  const isCollection = typeof value === 'object' && value !== null;
  if (coercesValues === true && !isCollection) return;
  const at = [...path, ...below];
  const span = typeof value === 'object' ? undefined : document.locate(at)?.value;
  const isCertain = isCollection || coercesValues === false;
  const verdict = isCertain ? 'takes only strings' : 'is not known to take anything but strings';
  yield {
    message: `${harness.name} ${verdict} in "${below[0]}". ${span ? 'Put this value in quotes.' : 'Write a string.'}${isCertain ? costOfBadEntry(harness) : ''}`,
    path: at,
    severity: isCertain ? 'error' : 'warning',
    fix: span && replaceSpan('Put it in quotes', span, `"${document.text.slice(span.start, span.end)}"`),
  };
}
