// Tells shell commands that only read from all others, for the policy `read-only`. The vendors' own checks are not
// enough: a user's hook or rule overrides Claude Code's, and Gemini CLI takes `uniq a b` for harmless although it writes b.
// Whatever is not recognised here counts as a change.

type Check = (args: string[]) => boolean;

const anyArguments: Check = () => true;
const operandsOf = (args: string[]) => args.filter((arg) => arg === "-" || !arg.startsWith("-"));

/** Refuses these one-letter options, also within a cluster, and these long ones, also when abbreviated. */
function without(letters: string, ...longOptions: string[]): Check {
  return (args) =>
    !args.some((arg) => {
      const long = /^--([^=]+)/.exec(arg)?.[1];
      if (long) return longOptions.some((option) => option.startsWith(long));
      return arg.startsWith("-") && [...letters].some((letter) => arg.includes(letter));
    });
}

/** Programs that have no argument by which to write a file or to run another program. */
const PLAIN_READERS = new Set(
  `basename cat cd cmp column comm cut df diff dirname du echo egrep false fgrep fold grep head id jq ls md5sum nl od paste
   pwd readlink realpath rev seq sha1sum sha256sum sleep stat strings tac tail tr true uname wc which whoami`.split(
    /\s+/,
  ),
);

const GIT_READERS = new Set(
  `blame cat-file check-ignore describe diff diff-tree for-each-ref log ls-files ls-tree merge-base name-rev rev-list
   rev-parse shortlog show show-ref status`.split(/\s+/),
);

const LISTING_OPTION = /^(-[alrv]+|--(all|list|remotes|verbose|show-current|no-color|(sort|format)=.*))$/;
const onlyLists: Check = (args) => args.every((arg) => LISTING_OPTION.test(arg));
const startsWithOneOf = (args: string[], ...words: string[]) => words.includes(args[0] ?? "");

const GIT_CHECKS = new Map<string, Check>([
  ["branch", onlyLists],
  ["tag", onlyLists],
  ["remote", onlyLists],
  ["grep", without("O", "open-files-in-pager")],
  ["stash", (args) => startsWithOneOf(args, "list", "show")],
  ["worktree", (args) => startsWithOneOf(args, "list")],
  ["config", (args) => startsWithOneOf(args, "--get", "--get-all", "--list", "-l")],
]);

function gitOnlyReads([first = "", ...rest]: string[]): boolean {
  if (first === "--no-pager" || first === "--no-optional-locks") return gitOnlyReads(rest);
  if (first === "-C") return gitOnlyReads(rest.slice(1));
  const check = GIT_READERS.has(first) ? anyArguments : GIT_CHECKS.get(first);
  return Boolean(check?.(rest)) && without("", "output")(rest);
}

/** Programs that only read unless certain arguments are given. */
const CHECKS = new Map<string, Check>([
  ["git", gitOnlyReads],
  ["find", (args) => !args.some((arg) => /^-(delete|exec(dir)?|ok(dir)?|fls|fprint.?)$/.test(arg))],
  ["rg", without("", "pre", "hostname-bin")],
  ["sort", without("o", "output", "compress-program")],
  ["tree", without("oR")],
  ["file", without("C", "compile")],
  ["uniq", (args) => operandsOf(args).length <= 1 && !args.includes("--")],
  // `sed` may only print a range of lines, because other scripts can write files and run programs.
  [
    "sed",
    ([option, script = "", ...files]) =>
      option === "-n" && /^(\d+|\$)(,(\d+|\$))?p$/.test(script) && operandsOf(files).length === files.length,
  ],
]);

const SEPARATOR = /&&|\|\||[|;\n]/;
const DISCARDED_OUTPUT = /(?:[12]?> ?\/dev\/null|2>&1)(?=[\s|;]|&&|$)/;
/** Text in single quotes, in double quotes with nothing to expand, escaped, or with no meaning to a shell but as a glob. */
const WORD_PART = /'[^']*'|"(?:[^"$`\\]|\\[^\n])*"|\\[^\n]|[\p{L}\p{N}_.,:/@%+=~^*?-]/u;
const TOKEN = new RegExp(
  `[ \\t]+|${DISCARDED_OUTPUT.source}|(?<separator>${SEPARATOR.source})|(?<word>(?:${WORD_PART.source})+)`,
  "guy",
);

interface SimpleCommand {
  words: string[];
  /** The shell will put file names in place of one of the words. */
  hasGlob: boolean;
}

function unquoted(part: string): string {
  if (part.startsWith("'")) return part.slice(1, -1);
  if (part.startsWith('"')) return part.slice(1, -1).replace(/\\([$`"\\])/g, "$1");
  return part.startsWith("\\") ? part.slice(1) : part;
}

/** Splits a list or pipeline into commands. Returns undefined for any other syntax, such as a redirection or a `$`. */
function simpleCommandsOf(text: string): SimpleCommand[] | undefined {
  let command: SimpleCommand = { words: [], hasGlob: false };
  const commands = [command];
  let lengthRead = 0;
  for (const { 0: token, groups } of text.matchAll(TOKEN)) {
    lengthRead += token.length;
    if (groups?.separator) {
      command = { words: [], hasGlob: false };
      commands.push(command);
    } else if (groups?.word) {
      const parts: string[] = token.match(new RegExp(WORD_PART, "gu")) ?? [];
      command.words.push(parts.map(unquoted).join(""));
      command.hasGlob ||= parts.includes("*") || parts.includes("?");
    }
  }
  return lengthRead === text.length ? commands.filter(({ words }) => words.length) : undefined;
}

function isReader({ words: [program = "", ...args], hasGlob }: SimpleCommand): boolean {
  if (PLAIN_READERS.has(program)) return true;
  // A glob can give `uniq` a second file to write to, and any program a file name that reads as an option.
  if (hasGlob && (program === "uniq" || args.some((arg) => /^(-.*)?[*?]/.test(arg)))) return false;
  return CHECKS.get(program)?.(args) ?? false;
}

/** Whether a shell command is known to change nothing. */
export function onlyReads(command: unknown): boolean {
  const commands = typeof command === "string" ? simpleCommandsOf(command) : undefined;
  return Boolean(commands?.length && commands.every(isReader));
}

/** The files that a plain `rm` in a shell command names, as they are written there. */
export function deletedBy(command: string): string[] {
  return (simpleCommandsOf(command) ?? []).flatMap(({ words: [program, ...args] }) =>
    program === "rm" ? operandsOf(args) : [],
  );
}
