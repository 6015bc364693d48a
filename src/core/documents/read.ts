import { error, type Outcome, type Span } from '../diagnostics/diagnostic.js';
import { checkBounds } from './bounds.js';
import { type Document, type Format, outlineAt, type Reading } from './document.js';
import { formatPath } from './json-value.js';
import { bomLength } from './lines.js';
import { positionsIn } from './position.js';
import { readJson } from './read-json.js';
import { readToml } from './read-toml.js';
import { readYaml } from './read-yaml.js';
import { commonCause, Refusal } from './refusal.js';

export interface ReadOptions {
  /** YAML: unquoted numbers and booleans are read as the text that was typed, so that `1.10` and `007` survive. */
  readonly scalarsAsText?: boolean;
}

export function readDocument(file: string, format: Format, text: string, options: ReadOptions = {}): Outcome<Document> {
  try {
    return { ok: true, value: { ...documentOf(file, format, text, read(format, text, options)), ...options } };
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    const { code, message, offset = 0 } = commonCause(format, text, problem) ?? problem;
    const position = positionsIn(text.slice(0, offset + 1))({ start: offset, end: offset });
    return { ok: false, diagnostics: [error(code, message, { file, ...position })] };
  }
}

/** A file that does not exist yet, ready for `splice`. */
export function createDocument(file: string, format: Format): Document {
  const notation = { bom: false, comments: [], trailingCommas: [], duplicates: [] };
  const nothing = { value: undefined, outline: () => undefined, notation: () => notation };
  return { ...documentOf(file, format, '', nothing), absent: true };
}

function read(format: Format, text: string, { scalarsAsText = false }: ReadOptions): Reading {
  if (format === 'json') return readJson(text);
  checkBounds(format, text);
  return format === 'yaml' ? readYaml(text, scalarsAsText) : readToml(text);
}

function documentOf(file: string, format: Format, text: string, reading: Reading): Document {
  const position = positionsIn(text);
  const placeOf = (span: Span) => ({ file, ...position(span) });
  return {
    file,
    format,
    text,
    ...reading,
    placeOf,
    locate(path) {
      const found = outlineAt(reading.outline(), path);
      return found && (found.key ? { value: found.value, key: found.key } : { value: found.value });
    },
    place(path, part = 'value') {
      let nearest = reading.outline();
      let exact = true;
      for (const step of path) {
        const child = nearest?.children?.get(step);
        exact = child !== undefined;
        if (!exact) break;
        nearest = child;
      }
      const span = (part === 'key' || !exact ? nearest?.key : undefined) ?? nearest?.value;
      return { ...placeOf(span ?? { start: bomLength(text), end: bomLength(text) }), path: formatPath(path) };
    },
  };
}
