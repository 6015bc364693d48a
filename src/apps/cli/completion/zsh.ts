import { chooseOffers } from './cases.js';
import type { CommandOutline, Offer } from './outline.js';

/** Works both when sourced and as a file in `fpath`. */
export function zshScript(commands: readonly CommandOutline[]): string {
  const spell = ({ word, description }: Offer): string =>
    `${word.replaceAll(':', '\\:')}${description && `:${description}`}`;
  return `#compdef mcpform
_mcpform() {
  local -a typed offers
  typed=("\${(@)words[2,CURRENT-1]}")
  local current=\${words[CURRENT]}
${chooseOffers(commands, spell)}
  [[ $current == --*=* ]] && compset -P 1 '*='
  if [[ -n $files ]]; then _files; else _describe mcpform offers; fi
}
if [[ \${funcstack[1]} == _mcpform ]]; then _mcpform "$@"; else compdef _mcpform mcpform; fi`;
}
