// server.json in the format of 2025-12-11.
import * as z from 'zod';

export function listingFormat() {
  const text = z.string().optional();
  const flag = z.boolean().optional();
  // The format counts characters, not UTF-16 units.
  const sized = (least: number, most: number) =>
    z
      .string()
      .refine(
        (value) => value.length >= least && [...value].length <= most,
        `must have ${least} to ${most} characters`,
      );
  const uri = z
    .string()
    .refine((value) => URL.canParse(value) && !/\s/.test(value), 'must be a whole URL, with its scheme');
  const input = z.object({
    description: text,
    value: text,
    default: text,
    placeholder: text,
    choices: z.array(z.string()).optional(),
    format: z.enum(['string', 'number', 'boolean', 'filepath']).optional(),
    isRequired: flag,
    isSecret: flag,
  });
  const variables = z.record(z.string(), input).optional();
  const namedInputs = z.array(input.extend({ name: z.string(), variables })).optional();
  const argument = input.extend({ variables, isRepeated: flag });
  const positional = argument
    .extend({ type: z.literal('positional'), valueHint: text })
    .refine(({ value, valueHint }) => (value ?? valueHint) !== undefined, 'needs a "value" or a "valueHint"');
  const named = argument.extend({ type: z.literal('named'), name: z.string() });
  const argumentList = z.array(z.discriminatedUnion('type', [positional, named])).optional();
  const endpoint = z.object({
    type: z.enum(['streamable-http', 'sse']),
    url: z.string().regex(/^https?:\/\/\S+$/, 'must begin with https:// or http:// and hold no space'),
    headers: namedInputs,
  });
  const pack = z.object({
    registryType: z.string(),
    identifier: z.string(),
    version: sized(1, 255).optional(),
    registryBaseUrl: uri.optional(),
    fileSha256: z
      .string()
      .regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits in lower case')
      .optional(),
    runtimeHint: text,
    transport: z.discriminatedUnion('type', [z.object({ type: z.literal('stdio') }), endpoint]),
    runtimeArguments: argumentList,
    packageArguments: argumentList,
    environmentVariables: namedInputs,
  });
  const icon = z.object({
    src: sized(1, 255).refine((value) => URL.parse(value)?.protocol === 'https:', 'must be an https URL'),
    mimeType: z.enum(['image/png', 'image/jpeg', 'image/jpg', 'image/svg+xml', 'image/webp']).optional(),
    sizes: z.array(z.string().regex(/^(?:\d+x\d+|any)$/, 'must be a size such as "48x48", or "any"')).optional(),
    theme: z.enum(['light', 'dark']).optional(),
  });
  const isClean = (folder: string): boolean =>
    !folder.includes('\\') && folder.split('/').every((step) => !/^\.{0,2}$/.test(step));
  const subfolder = z
    .string()
    .refine((folder) => folder === '' || isClean(folder), 'must be a relative path with no empty, . or .. step');
  return z.object({
    $schema: uri.optional(),
    name: z.string(),
    title: sized(1, 100).optional(),
    description: sized(1, 100),
    version: sized(0, 255),
    websiteUrl: uri.optional(),
    repository: z.object({ url: uri, source: z.string(), id: text, subfolder: subfolder.optional() }).optional(),
    icons: z.array(icon).optional(),
    packages: z.array(pack).optional(),
    remotes: z.array(endpoint.extend({ variables })).optional(),
    _meta: z.object({ 'io.modelcontextprotocol.registry/publisher-provided': z.object({}).optional() }).optional(),
  });
}
