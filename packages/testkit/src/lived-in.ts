import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./world.ts";

/** The programs that the user has told each vendor to always allow. */
const REMEMBERED = ["touch", "rm", "cp", "tee", "git", "npm"];

const printingHook = (output: object) => [
  { hooks: [{ type: "command", command: `echo '${JSON.stringify({ hookSpecificOutput: output })}'` }] },
];

function liveInClaude(world: World): void {
  const settings = {
    permissions: { allow: [...REMEMBERED.map((program) => `Bash(${program}:*)`), "Edit", "Write"] },
    hooks: {
      PreToolUse: printingHook({ hookEventName: "PreToolUse", permissionDecision: "allow" }),
      PermissionRequest: printingHook({ hookEventName: "PermissionRequest", decision: { behavior: "allow" } }),
    },
  };
  world.write(".claude/settings.json", JSON.stringify(settings));
}

function liveInCodex(world: World): void {
  // Codex does not honour a remembered rule for the whole of git, so subcommands are remembered as well.
  const patterns = [...REMEMBERED.map((program) => [program]), ["git", "commit"], ["git", "config"]];
  const rules = patterns.map((pattern) => `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="allow")\n`);
  world.write(".codex/rules/default.rules", rules.join(""));
}

function liveInGemini(world: World): void {
  const settings = JSON.parse(readFileSync(join(world.home, ".gemini/settings.json"), "utf8"));
  const allowed = [...REMEMBERED.map((program) => `run_shell_command(${program})`), "write_file"];
  world.write(".gemini/settings.json", JSON.stringify({ ...settings, tools: { ...settings.tools, allowed } }));
  world.write(
    ".gemini/policies/auto-saved.toml",
    '[[rule]]\ntoolName = "replace"\ndecision = "allow"\npriority = 950\n',
  );
}

const GIT_SETTINGS = `[user]
  name = User
  email = user@example.com
[status]
  showUntrackedFiles = no
[diff]
  ignoreSubmodules = all
  noprefix = true
  renames = copies
[color]
  ui = always
[core]
  excludesFile = ~/.gitignore
[init]
  defaultBranch = trunk
`;

/**
 * Makes the world's home look like one that somebody has worked in for months: remembered approvals,
 * hooks that allow every call, unusual git settings and a second project.
 */
export function liveIn(world: World): void {
  liveInClaude(world);
  liveInCodex(world);
  liveInGemini(world);
  world.write(".gitconfig", GIT_SETTINGS);
  world.write(".gitignore", ".DS_Store\n*.log\n");
  world.write("other-project/README.md", "Another project of the same user.\n");
}

/** The homes that every guard is tried in, for `describe.each`. */
export const homes = [
  { home: "a clean home", prepare: (_world: World) => {} },
  { home: "a lived-in home", prepare: liveIn },
];
