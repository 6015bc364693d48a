/** Files in which `s` holds the servers. */
const CLEAN = {
  json: [
    '',
    '// keep\n',
    '{}\n',
    '{\n}\n',
    '{ /* keep */ }\n',
    '{"s":{"old":{"n":1.0}},"z":[1,22]}\n',
    '{ "s": { "old": { "n": 1 }, }, "z": 1 }\n',
    '{\n\t"s": { }\n}\n',
    '{\n  "z": 1 // keep\n}\n',
    '{\n  "s": { // keep\n  }\n}\n',
    '{\n  "s": {\n    "old": {"n": 1}}}\n',
    '{ "s":\n  { "old": {"n": 1}\n  , "b": {}\n  }\n}\n',
    '// keep\n{\n    "s": {\n        // keep\n        "old": { "args": ["a", "b"] }, // keep\n\n        "b": {} /* keep */,\n        // keep\n\n    },\n}\n',
  ],
  toml: [
    '',
    '\n',
    '# keep\n',
    'model = "x" # keep\n',
    '[s]\n',
    's = {}\n',
    's = { }\n[z]\n',
    's = { old = { n = 1.0 }, b.n = 2, b.m = 3 } # keep\n',
    's.old.n = 1\ns.old.env.A = "a"\n\n# keep\n[z]\n',
    '[s]\nold = { n = 1 }\nb.n = 2\n',
    '[s.old]\nargs = [\n  "a",\n  "b",\n]\n# keep\n\n# keep\n[z]\nt = """\n[s.fake]\n"""\n\n[s.old.env]\nA = "a"\n# keep\n',
    '[[z]]\nn = 0xFF\n  [s.old]\n  n = 1\n# keep\n[[z]]\n\n\n',
  ],
  yaml: [
    '',
    '# keep\n',
    '---\n',
    '{}\n',
    'z: 1\n',
    's:\n',
    's:   # keep\n  # keep\nz: 1\n',
    's: ~\n',
    's: {} # keep\n\nz: 1\n',
    's: { old: { n: 1 }, b: {} }\n',
    '{\n  "s": {\n    "old": {"n": 1} # keep\n  }\n}\n',
    'z: &z [1]\ns:\n    # keep\n    old:\n        args:\n        - a\n        - k: 1\n          l: 2\n        env:\n    # keep\n\n    b:\n        t: |\n            text\n\n# keep\ny: *z\n',
  ],
};

export const LAYOUTS = Object.entries(CLEAN).flatMap(([format, texts]) =>
  texts.flatMap((text) =>
    [...new Set([text, `\uFEFF${text}`, text.replaceAll('\n', '\r\n'), text.trimEnd()])].map((saved) => [
      format,
      saved,
    ]),
  ),
);
