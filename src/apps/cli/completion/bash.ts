import { chooseOffers } from './cases.js';
import type { CommandOutline } from './outline.js';

export function bashScript(commands: readonly CommandOutline[]): string {
  return `_mcpform() {
  local typed=() offers=() current= piece previous= index
  # bash breaks words at = and :, so they are joined again.
  for ((index = 1; index <= COMP_CWORD; index++)); do
    piece=\${COMP_WORDS[index]}
    if [[ $index == 1 || $piece == [=:] || $previous == [=:] ]]; then current+=$piece
    else typed+=("$current"); current=$piece
    fi
    previous=$piece
  done
${chooseOffers(commands, ({ word }) => word)}
  [[ $current == --*=* ]] && current=\${current#*=}
  local kept=
  [[ $current == *:* && $COMP_WORDBREAKS == *:* ]] && kept=\${current%:*}:
  COMPREPLY=()
  for word in "\${offers[@]}"; do
    [[ $word == "$current"* ]] && COMPREPLY+=("\${word#"$kept"}")
  done
  if [[ -n $files ]]; then
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
  fi
  return 0
}
complete -F _mcpform mcpform`;
}
