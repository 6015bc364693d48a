import type * as z from 'zod/mini';
import { type Json, type KeyPath, valueAt } from '../../core/documents/json-value.js';
import { quote } from '../../core/secrets/redact.js';
import type { Finding } from './rule.js';

const TYPE_WORDS = new Map([
  ['array', 'a list'],
  ['object', 'an object'],
  ['record', 'an object'],
  ['boolean', 'true or false'],
]);

/** Where the value at `base` departs from a schema. A schema's own message completes the sentence "KEY …". */
export function* shapeFindings(schema: z.ZodMiniType, value: Json, base: KeyPath = []): Iterable<Finding> {
  for (const issue of schema.safeParse(value, { error: requirement }).error?.issues ?? []) {
    const inner = issue.path as KeyPath;
    const key = inner.at(-1);
    const subject = typeof key === 'string' ? quote(key) : 'This item';
    const message =
      valueAt(value, inner) === undefined ? `Add ${subject}, which is required.` : `${subject} ${issue.message}.`;
    yield { message, path: [...base, ...inner] };
  }
}

function requirement(issue: z.core.$ZodRawIssue): string {
  const oneOf = (values: readonly unknown[]): string =>
    `must be ${values.map((each) => JSON.stringify(each)).join(' or ')}`;
  if (issue.code === 'invalid_type') return `must be ${TYPE_WORDS.get(issue.expected) ?? `a ${issue.expected}`}`;
  if (issue.code === 'invalid_value') return oneOf(issue.values);
  return issue.code === 'invalid_union' && Array.isArray(issue.options) ? oneOf(issue.options) : 'is not valid';
}
