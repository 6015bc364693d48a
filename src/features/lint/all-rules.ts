import { AUTHOR_KINDS } from './author-files.js';
import { CONFIG_RULES } from './config-rules.js';
import type { RuleInfo } from './rule.js';

export function allRules(): RuleInfo[] {
  return [...CONFIG_RULES, ...AUTHOR_KINDS.flatMap(({ rules }) => rules)];
}
