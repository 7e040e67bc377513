import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startAcp } from "@opal/agent-client/acp";
import type { Driver, StartOptions } from "@opal/agent-client/for-vendors";
import { userHome } from "@opal/core";
import { parse, TomlError } from "smol-toml";

/** The mode that the user has made Vibe's default. It holds only under `ask`. */
function usersModes({ env, permissions }: StartOptions): string[] {
  const file = join(env.VIBE_HOME || join(userHome(env), ".vibe"), "config.toml");
  if (permissions !== "ask" || !existsSync(file)) return [];
  try {
    const { default_agent: mode } = parse(readFileSync(file, "utf8"));
    return typeof mode === "string" ? [mode] : [];
  } catch (error) {
    // Vibe reports a broken file itself.
    if (error instanceof TomlError) return [];
    throw error;
  }
}

export const startVibe: Driver = (options) => {
  // Vibe reports a session's tokens so far. For a resumed session, the earlier total is unknown.
  let earlier = options.resume ? undefined : { inputTokens: 0, outputTokens: 0 };
  return startAcp(options, {
    // By default, Vibe edits files without asking. Older versions call the mode that asks "default".
    modes: [...usersModes(options), "ask", "default"],
    limitCode: -31001,
    verbatim: (text) => (/^\s*\//.test(text) ? `\u200b${text}` : text),
    usageOfTurn(total) {
      const before = earlier ?? total;
      earlier = total;
      const since = (kind: keyof typeof before) =>
        total[kind] < before[kind] ? total[kind] : total[kind] - before[kind];
      return { ...total, inputTokens: since("inputTokens"), outputTokens: since("outputTokens") };
    },
  });
};
