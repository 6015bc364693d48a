const MIB = 1024 * 1024;

/** Bounds on input, far above real use. `docs/limits.md` states them. */
export const LIMITS = {
  manifestBytes: 16 * MIB,
  hostFileBytes: 256 * MIB,
  nesting: 256,
  serverOutputBytes: 16 * MIB,
  /** What a YAML file's aliases may add to it, were they written out. */
  aliasedCharacters: 32 * MIB,
  registryReplyBytes: 8 * MIB,
  registryPages: 50,
  registryMs: 20_000,
  shareLinkCharacters: 100_000,
  /** The rows of one list on the web page. */
  pageListRows: 200,
} as const;
