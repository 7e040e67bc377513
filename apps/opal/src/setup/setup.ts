import { loadSettingsPlanner } from "@opal/agent-client";
import { confirm, isInteractive, type JsonFlag, note, print } from "@opal/cli";
import { clearUninstalledFlag } from "@opal/client";
import { OpalError, opalHome } from "@opal/core";
import { setupFor } from "./installation.ts";

interface Flags extends JsonFlag {
  yes?: boolean;
  dryRun?: boolean;
  undo?: boolean;
}

async function consent(diffs: string): Promise<void> {
  if (isInteractive()) note(diffs);
  if (await confirm("Make these changes?")) return;
  throw new OpalError(
    "forbidden",
    `Nothing was changed${isInteractive() ? "" : ", as there is no terminal to ask in"}.`,
    {
      hint: "--dry-run shows the changes, and --yes makes them.",
    },
  );
}

export async function setUp(flags: Flags): Promise<void> {
  const { env } = process;
  const { dryRun = false, undo, yes } = flags;
  const installation = await setupFor(env, flags);
  const { targets } = installation;
  if (!targets.length) {
    throw new OpalError("provider_missing", "Neither Claude Code, Codex nor Gemini CLI is installed.", {
      hint: "Install one, then run this again.",
    });
  }
  const { planInstall, planUndo } = await loadSettingsPlanner();
  const plan = (undo ? planUndo : planInstall)(installation, env);
  const { changes } = plan;
  const diffs = changes.map(({ diff }) => diff).join("\n");
  const asks = changes.length > 0 && !dryRun && !yes && !undo;
  if (asks) await consent(diffs);
  if (!dryRun) plan.apply();
  if (!dryRun && undo) installation.tidy();
  if (!dryRun && !undo) clearUninstalledFlag(opalHome(env));

  const restart = changes.length
    ? targets.flatMap(({ agent, kit }) => (kit.openSessions?.(env) ?? []).map((sessionId) => ({ agent, sessionId })))
    : [];
  await print(flags, { agents: targets.map(({ agent }) => agent), dryRun, changes, restart }, () => {
    const titles = targets.map(({ title }) => title).join(", ");
    if (!changes.length) return undo ? "Opal is not set up." : `Already set up: ${titles}.`;
    if (dryRun) return `${diffs}\nNothing was changed.`;
    return [
      ...changes.map(({ path }) => `Changed ${path}`),
      undo
        ? "Opal's hooks, tools and skill are removed."
        : `Set up: ${titles}. They join when you start them; Codex at its first turn.`,
      restart.length
        ? "These open sessions need a restart, and so does any open Gemini CLI:"
        : "Any Gemini CLI that is open needs a restart.",
      ...restart.map(({ agent, sessionId }) => `  ${agent} ${sessionId}`),
    ].join("\n");
  });
}
