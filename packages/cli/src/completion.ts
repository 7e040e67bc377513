import { Argument, type Command } from "commander";

// These scripts are our own, because those of the libraries pass the typed line through `eval` or need the
// bash-completion package. Each script sends the words up to the cursor, and completes file names if it gets no offer.
const SCRIPTS = {
  bash: (name: string) => `_${name}() {
  local IFS=$'\\n'
  COMPREPLY=($(${name} complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1))
}
complete -o default -F _${name} ${name}`,
  zsh: (name: string) => `_${name}() {
  local -a offers
  offers=(\${(f)"$(${name} complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  offers=("\${(@)offers/$'\\t'/:}")
  if [[ -n $offers ]]; then _describe ${name} offers; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _${name} ${name}`,
  fish: (name: string) => `function __${name}_offers
  set -l current (commandline -ct)
  ${name} complete -- (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c ${name} -f -n '__${name}_offers | string length -q' -a '(__${name}_offers)'`,
};

type Offer = [word: string, description: string];

/** Lists the possible values of an argument or an option, given its placeholder in the usage, such as `agent`. */
type ValueSource = (placeholder: string) => Promise<string[]>;

async function offersFor(program: Command, before: string[], current: string, valuesOf: ValueSource): Promise<Offer[]> {
  const help = program.createHelp();
  const values = async (placeholder = "", choices?: string[]) =>
    (choices ?? (await valuesOf(placeholder))).map((value): Offer => [value, ""]);
  let command = program;
  let position = 0;
  for (const [at, word] of before.entries()) {
    if (word === "--") return [];
    const option = command.options.find(
      ({ long, required }) => required && long === (word.startsWith("-") ? word : before[at - 1]),
    );
    if (option?.long === word && at === before.length - 1)
      return values(/<(.*)>/.exec(option.flags)?.[1], option.argChoices);
    if (option || word.startsWith("-")) continue;
    const inner = command.commands.find((each) => each.name() === word);
    if (inner) command = inner;
    else position++;
  }
  if (current.startsWith("-"))
    return help.visibleOptions(command).map(({ long = "", description }) => [long, description]);
  if (command.commands.length) return help.visibleCommands(command).map((each) => [each.name(), each.description()]);
  const argument = command.registeredArguments[position];
  return values(argument?.name(), argument?.argChoices);
}

/** Adds `completion SHELL`, and the hidden command that its scripts call. */
export function addCompletion(program: Command, valuesOf: ValueSource): void {
  const name = program.name();
  program
    .command("completion")
    .description("Print the script that lets your shell complete these commands")
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS)))
    .addHelpText(
      "after",
      `\nIn ~/.bashrc or ~/.zshrc:  eval "$(${name} completion bash)", or zsh\nIn config.fish:            ${name} completion fish | source`,
    )
    .action((shell: keyof typeof SCRIPTS) => console.log(SCRIPTS[shell](name)));

  program.command("complete [words...]", { hidden: true }).action(async (words: string[]) => {
    const current = words.at(-1) ?? "";
    for (const offer of await offersFor(program, words.slice(0, -1), current, valuesOf))
      if (offer[0].startsWith(current)) console.log(offer.join("\t"));
  });
}
