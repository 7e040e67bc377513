import { resolve } from "node:path";
import { type Command, collect, Option } from "@opal/cli";
import type { AgentSettings, HomeDescription } from "@opal/client";
import { OpalError } from "@opal/core";

export interface HomeFlags {
  homeScope?: HomeDescription["scope"];
  home?: string;
  userId?: string;
  projectId?: string;
  conversationId?: string;
  env?: string[];
}

export function withHomeFlags(command: Command): Command {
  return command
    .addOption(
      new Option(
        "--home-scope <scope>",
        "whose home it has; by default your own, or what the next flags imply",
      ).choices(["default", "shared", "user", "conversation"]),
    )
    .option("--home <folder>", "a home of your choice")
    .option("--user-id <id>", "the user whose home it has")
    .option("--project-id <id>", "one more level for a user's or a conversation's home")
    .option("--conversation-id <id>", "the conversation whose home it has")
    .addOption(
      new Option("--credentials <policy>", "whose .env file and stored login it gets").choices([
        "explicit",
        "user-home",
        "agent-home",
        "auto",
      ]),
    )
    .option("--env <name[=value]>", "a variable for it; give a secret by name, from your environment", collect)
    .option("--cdp-endpoint <url>", "a browser for it to drive through Playwright MCP");
}

function variable(flag: string): [string, string] {
  const [name = "", ...rest] = flag.split("=");
  const value = rest.length ? rest.join("=") : process.env[name];
  if (value !== undefined) return [name, value];
  throw new OpalError("invalid_input", "--env names a variable that is not set.", {
    hint: "Export it first, or give NAME=VALUE.",
  });
}

/** Turns the home flags into settings, and passes the other flags on. */
export function withHomeSettings<Flags extends HomeFlags>(flags: Flags) {
  const { homeScope: scope, home: path, userId, projectId, conversationId, env, ...rest } = flags;
  const home = { scope, path: path && resolve(path), userId, projectId, conversationId };
  const settings: Pick<AgentSettings, "home" | "env"> = {
    home: Object.values(home).some((value) => value !== undefined) ? home : undefined,
    env: env && Object.fromEntries(env.map(variable)),
  };
  return { ...rest, ...settings };
}
