// server.json in the format of 2025-12-11.
import * as z from 'zod/mini';
import type { Json } from '../../../../core/documents/json-value.js';
import { REMOTE_TYPES, REMOTE_URL } from '../../../import/listing/listing.js';
import type { Rule } from '../../rule.js';
import { shapeFindings } from '../../shape.js';
import { listingExample, withPackage } from './parts.js';

export function listingFormat() {
  const text = z.optional(z.string());
  const flag = z.optional(z.boolean());
  // The format counts characters, not UTF-16 units.
  const sized = (least: number, most: number) =>
    z
      .string()
      .check(
        z.refine(
          (value) => value.length >= least && [...value].length <= most,
          `must have ${least} to ${most} characters`,
        ),
      );
  const uri = z
    .string()
    .check(z.refine((value) => URL.canParse(value) && !/\s/.test(value), 'must be a whole URL, with its scheme'));
  const input = z.object({
    description: text,
    value: text,
    default: text,
    placeholder: text,
    choices: z.optional(z.array(z.string())),
    format: z.optional(z.enum(['string', 'number', 'boolean', 'filepath'])),
    isRequired: flag,
    isSecret: flag,
  });
  const variables = z.optional(z.record(z.string(), input));
  const namedInputs = z.optional(z.array(z.extend(input, { name: z.string(), variables })));
  const argument = z.extend(input, { variables, isRepeated: flag });
  const positional = z
    .extend(argument, { type: z.literal('positional'), valueHint: text })
    .check(z.refine(({ value, valueHint }) => (value ?? valueHint) !== undefined, 'needs a "value" or a "valueHint"'));
  const named = z.extend(argument, { type: z.literal('named'), name: z.string() });
  const argumentList = z.optional(z.array(z.discriminatedUnion('type', [positional, named])));
  const endpoint = z.object({
    type: z.enum(REMOTE_TYPES),
    url: z.string().check(z.regex(REMOTE_URL, 'must begin with https:// or http:// and hold no space')),
    headers: namedInputs,
  });
  const pack = z.object({
    registryType: z.string(),
    identifier: z.string(),
    version: z.optional(sized(1, 255)),
    registryBaseUrl: z.optional(uri),
    fileSha256: z.optional(z.string().check(z.regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits in lower case'))),
    runtimeHint: text,
    transport: z.discriminatedUnion('type', [z.object({ type: z.literal('stdio') }), endpoint]),
    runtimeArguments: argumentList,
    packageArguments: argumentList,
    environmentVariables: namedInputs,
  });
  const icon = z.object({
    src: sized(1, 255).check(z.refine((value) => URL.parse(value)?.protocol === 'https:', 'must be an https URL')),
    mimeType: z.optional(z.enum(['image/png', 'image/jpeg', 'image/jpg', 'image/svg+xml', 'image/webp'])),
    sizes: z.optional(
      z.array(z.string().check(z.regex(/^(?:\d+x\d+|any)$/, 'must be a size such as "48x48", or "any"'))),
    ),
    theme: z.optional(z.enum(['light', 'dark'])),
  });
  const isClean = (folder: string): boolean =>
    !folder.includes('\\') && folder.split('/').every((step) => !/^\.{0,2}$/.test(step));
  const subfolder = z
    .string()
    .check(
      z.refine((folder) => folder === '' || isClean(folder), 'must be a relative path with no empty, . or .. step'),
    );
  return z.object({
    $schema: z.optional(uri),
    name: z.string(),
    title: z.optional(sized(1, 100)),
    description: sized(1, 100),
    version: sized(0, 255),
    websiteUrl: z.optional(uri),
    repository: z.optional(z.object({ url: uri, source: z.string(), id: text, subfolder: z.optional(subfolder) })),
    icons: z.optional(z.array(icon)),
    packages: z.optional(z.array(pack)),
    remotes: z.optional(z.array(z.extend(endpoint, { variables }))),
    _meta: z.optional(z.object({ 'io.modelcontextprotocol.registry/publisher-provided': z.optional(z.object({})) })),
  });
}

export const invalidListing: Rule<Json> = {
  code: 'listing/invalid',
  example: listingExample(withPackage({ transport: 'stdio' })),
  check: (listing) => shapeFindings(listingFormat(), listing),
};
