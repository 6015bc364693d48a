import type { CommandOutline, Values } from './outline.js';

const quote = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

export function fishScript(commands: readonly CommandOutline[]): string {
  const offer = (values: Values): string => (values === 'files' ? '-F' : `-f -a ${quote(values.join(' '))}`);
  const rules = commands.flatMap(({ path, subcommands, flags, operands }) =>
    [
      offer(operands),
      ...subcommands.map(({ word, description }) => `-a ${word} -d ${quote(description)}`),
      ...flags.map(({ word, description, values }) => {
        const name = word.startsWith('--') ? `-l ${word.slice(2)}` : `-s ${word.slice(1)}`;
        return `${name} -d ${quote(description)}${values ? ` -r ${offer(values)}` : ''}`;
      }),
    ].map((rule) => `complete -c mcpform -n "__mcpform_at ${quote(path)}" ${rule}`),
  );
  return `function __mcpform_at
  set -l at mcpform
  for word in (commandline -opc)[2..-1]
    test "$word" = --; and return 1
    contains -- "$at $word" ${commands.map(({ path }) => quote(path)).join(' ')}; and set at "$at $word"
  end
  test "$at" = "$argv[1]"
end
complete -c mcpform -e
${rules.join('\n')}`;
}
