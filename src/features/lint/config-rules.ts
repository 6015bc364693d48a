// Every rule about configs, by what it looks at.

import type { Overlap } from './overlaps.js';
import type { Rule, RuleInfo } from './rule.js';
import { commandLine } from './rules/entry/command-line.js';
import { deprecatedSse } from './rules/entry/deprecated-sse.js';
import { ignoredKey } from './rules/entry/ignored-key.js';
import { incomplete } from './rules/entry/incomplete.js';
import { invalidLauncher } from './rules/entry/launcher.js';
import { missingType } from './rules/entry/missing-type.js';
import { mixedKinds } from './rules/entry/mixed-kinds.js';
import { unknownKey } from './rules/entry/unknown-key.js';
import { unknownType } from './rules/entry/unknown-type.js';
import { unsupportedTransport } from './rules/entry/unsupported-transport.js';
import { wrongType } from './rules/entry/wrong-type.js';
import { bom } from './rules/file/bom.js';
import { comment } from './rules/file/comment.js';
import { doubleRole } from './rules/file/double-role.js';
import { hostGuessed } from './rules/file/host-guessed.js';
import { notRead } from './rules/file/not-read.js';
import { rootKey } from './rules/file/root-key.js';
import { trailingComma } from './rules/file/trailing-comma.js';
import { fileType } from './rules/file/wrong-type.js';
import { clash } from './rules/name/clash.js';
import { duplicate } from './rules/name/duplicate.js';
import { fatalMerge } from './rules/name/fatal-merge.js';
import { invalidName } from './rules/name/invalid.js';
import { reservedName } from './rules/name/reserved.js';
import { placeholderInName } from './rules/placeholder/in-name.js';
import { placeholderInUrl } from './rules/placeholder/in-url.js';
import { nearMiss } from './rules/placeholder/near-miss.js';
import { outsidePlugin } from './rules/placeholder/outside-plugin.js';
import { undeclared } from './rules/placeholder/undeclared.js';
import { unexpanded } from './rules/placeholder/unexpanded.js';
import { withheld } from './rules/placeholder/withheld.js';
import { literalSecret } from './rules/secret/literal.js';
import { dummy } from './rules/value/dummy.js';
import { invalidUrl } from './rules/value/url-invalid.js';
import { plainHttp } from './rules/value/url-plain-http.js';
import { urlScheme } from './rules/value/url-scheme.js';
import { whitespace } from './rules/value/whitespace.js';
import { cmdShared } from './rules/wrapper/cmd-shared.js';
import { cmdSwitch } from './rules/wrapper/cmd-switch.js';
import { dockerEnv } from './rules/wrapper/docker-env.js';
import { dockerFlagOrder } from './rules/wrapper/docker-flag-order.js';
import { dockerStdin } from './rules/wrapper/docker-stdin.js';
import { notForwarded } from './rules/wrapper/not-forwarded.js';
import type { Entry, HostFile, Server } from './subjects.js';

export const FILE_RULES: readonly Rule<HostFile>[] = [
  literalSecret,
  bom,
  comment,
  doubleRole,
  hostGuessed,
  notRead,
  rootKey,
  trailingComma,
  fileType,
  duplicate,
];

export const ENTRY_RULES: readonly Rule<Entry>[] = [
  ignoredKey,
  incomplete,
  invalidLauncher,
  missingType,
  mixedKinds,
  unknownKey,
  unknownType,
  unsupportedTransport,
  wrongType,
  invalidName,
  reservedName,
  placeholderInName,
  placeholderInUrl,
  outsidePlugin,
  undeclared,
  unexpanded,
  withheld,
  notForwarded,
];

/** These apply to the manifest's servers too. */
export const SERVER_RULES: readonly Rule<Server>[] = [
  commandLine,
  deprecatedSse,
  nearMiss,
  dummy,
  invalidUrl,
  plainHttp,
  urlScheme,
  whitespace,
  cmdShared,
  cmdSwitch,
  dockerEnv,
  dockerFlagOrder,
  dockerStdin,
];

export const SCOPE_RULES: readonly Rule<Overlap>[] = [clash, fatalMerge];

export const CONFIG_RULES: readonly RuleInfo[] = [...FILE_RULES, ...ENTRY_RULES, ...SERVER_RULES, ...SCOPE_RULES];
