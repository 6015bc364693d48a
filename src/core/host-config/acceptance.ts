// Which of a file's entries a host would start at all, going by its facts in the matrix.
import { isList, isObject, type Json, member } from '../documents/json-value.js';
import type { Harness } from '../matrix/schema.js';
import type { Target } from '../matrix/target.js';
import { matches } from './field-facts.js';
import { declaredKind, readEntry, urlKeys } from './read-entry.js';

export const NOTATIONS = ['comments', 'trailingCommas', 'bom'] as const;
export type NotationName = (typeof NOTATIONS)[number];

const NOTATION_WORDS = { comments: 'comments', trailingCommas: 'trailing commas', bom: 'a byte order mark' };

interface Named {
  readonly name: string;
  readonly value: Json;
}

export function isTurnedOff({ toggle }: Harness, entry: Json): boolean {
  return toggle !== undefined && member(entry, toggle.key) === toggle.off;
}

/** For each entry of one file that the host would not start, the reason. `notations` are those that the file uses. */
export function rejections<Entry extends Named>(
  { harness, facts }: Target,
  entries: readonly Entry[],
  notations: readonly NotationName[],
): Map<Entry, string> {
  const unread = notations.find((notation) => facts[notation] === false);
  if (unread) return new Map(entries.map((entry) => [entry, `it cannot read a file with ${NOTATION_WORDS[unread]}`]));

  const invalid = new Map(entries.map((entry) => [entry, invalidity(harness, entry.value)]));
  const fatal = harness.loading.badEntry === 'all-lost' ? entries.find((entry) => invalid.get(entry)) : undefined;
  const lost = fatal && `the invalid entry "${fatal.name}" makes it drop the whole file`;
  return new Map(
    entries.flatMap((entry) => {
      const reason = invalid.get(entry) ?? lost ?? nameRefusal(harness, entry.name);
      return reason ? [[entry, reason]] : [];
    }),
  );
}

function nameRefusal({ names: { pattern, reserved } }: Harness, name: string): string | undefined {
  if (reserved.includes(name)) return 'it reserves this name';
  return pattern && !matches(pattern, name) ? 'it does not accept this name' : undefined;
}

function invalidity(harness: Harness, entry: Json): string | undefined {
  const { entry: shape } = harness;
  const has = (key: string): boolean => member(entry, key) !== undefined;
  const { launch } = readEntry(harness, entry);
  if (!launch)
    return isTurnedOff(harness, entry) || shape.standaloneKeys.some(has)
      ? undefined
      : 'the entry has neither a command nor a URL';
  const fatalKey = shape.fatalKeys.find(has);
  if (fatalKey) return `it rejects the key "${fatalKey}"`;
  if (shape.commandAndUrl === 'invalid' && has('command') && urlKeys(shape).some(has)) {
    return 'the entry has both a command and a URL';
  }

  const type = shape.typeKey && member(entry, shape.typeKey);
  const kind = declaredKind(shape, typeof type === 'string' ? type : undefined);
  if (type !== undefined && kind === undefined) return `it does not know the entry's "${shape.typeKey}"`;
  if (kind && (kind === 'stdio') !== (launch.kind === 'local')) return `the entry's "${shape.typeKey}" does not fit it`;
  if (launch.kind === 'remote') {
    if (!shape[launch.transport]) return `it has no ${launch.transport} transport`;
    return kind === undefined && shape.untypedUrl === 'invalid' ? `the URL has no "${shape.typeKey}"` : undefined;
  }
  if (shape.stdio.argsInCommand !== isList(member(entry, 'command'))) return '"command" has the wrong type';
  const values = ['args', shape.stdio.env].flatMap((key) => {
    const items = member(entry, key);
    return isList(items) || isObject(items) ? Object.values(items) : [];
  });
  const allText = values.every((value) => typeof value === 'string');
  return allText || shape.coercesValues !== false ? undefined : 'a value is not a string';
}
