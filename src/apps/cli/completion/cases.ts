// The part that bash and zsh share: both read `case` alike.
import { shellWord } from '../../../core/template/shell-word.js';
import type { CommandOutline, Offer, Values } from './outline.js';

/** Shell code that reads the words in `typed`, and sets `offers` or `files` for the word in `current`. */
export function chooseOffers(commands: readonly CommandOutline[], spell: (offer: Offer) => string): string {
  const offer = (all: readonly Offer[]): string => `offers+=(${all.map((each) => shellWord(spell(each))).join(' ')})`;
  const offerValues = (values: Values): string =>
    values === 'files' ? 'files=1' : offer(values.map((word) => ({ word, description: '' })));
  const valued = commands.flatMap(({ path, flags }) =>
    flags.flatMap(({ word, values }) => (values ? { pattern: shellWord(`${path} ${word}`), values } : [])),
  );
  const cases = [
    ...valued.map(({ pattern, values }) => `${pattern}) ${offerValues(values)} ;;`),
    ...commands.flatMap(({ path, flags, subcommands, operands }) => [
      `${shellWord(`${path} -`)}) ${offer(flags)} ;;`,
      `${shellWord(`${path} `)}) ${offer(subcommands)}; ${offerValues(operands)} ;;`,
    ]),
  ];
  return `  local at=${commands[0]?.path} flag= word files=
  for word in "\${typed[@]}"; do
    if [[ -n $flag ]]; then flag=; continue; fi
    case "$at $word" in
      *' --') at=; break ;;
      ${commands.map(({ path }) => shellWord(path)).join('|')}) at="$at $word" ;;
      ${valued.map(({ pattern }) => pattern).join('|')}) flag=$word ;;
    esac
  done
  if [[ -z $flag && $current == --*=* ]]; then flag=\${current%%=*}
  elif [[ -z $flag && $current == -* ]]; then flag=-
  fi
  case "$at $flag" in
    ' '*) files=1 ;;
    ${cases.join('\n    ')}
  esac`;
}
