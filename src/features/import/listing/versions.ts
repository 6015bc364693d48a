/** Whether a version stands for several, as `^1.2.3`, `>=1`, `1.x` and `1 - 2` do. */
export function isVersionRange(version: string): boolean {
  return /^\s*[\^~<>=]|\|\|| - |\*|^v?\d+(?:\.\d+)?\.[xX](?:\.|$)/.test(version);
}

/** Whether text holds a token that a release script should have replaced, such as `${VERSION}` or `{{VERSION}}`. */
export function holdsReleaseToken(text: string): boolean {
  return /\$[{(A-Za-z_]|\{\{|<[A-Za-z_-]{1,40}>|%[A-Z_]{3,40}%|__[A-Z_]{1,40}__/.test(text);
}

export function isSemanticVersion(version: string): boolean {
  return /^(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/.test(version);
}
