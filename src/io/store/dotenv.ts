/** The variables of a dotenv file. The library is loaded here, as most launches read no such file. */
export function parseDotenv(text: string): Map<string, string> {
  const { parse } = require('dotenv') as typeof import('dotenv');
  // The default parser is one regular expression, which is not linear.
  return new Map(Object.entries(parse(text, { fast: true })));
}
