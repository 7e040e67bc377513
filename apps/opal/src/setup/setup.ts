import { loadSettingsPlanner } from "@opal/agent-client";
import { confirm, isInteractive, type JsonFlag, note, print } from "@opal/cli";
import { clearUninstalledFlag } from "@opal/client";
import { type Env, OpalError, opalHome } from "@opal/core";
import { inWords, titleOf, vendorNames, vendors } from "@opal/vendors";
import { setupFor } from "./installation.ts";

interface Flags extends JsonFlag {
  yes?: boolean;
  dryRun?: boolean;
  undo?: boolean;
}

async function requireConsent(diffs: string): Promise<void> {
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

/** Says when the terminals join the broker, which for some vendors is later than their start. */
function joiningNote(): string {
  const late = vendorNames(({ joinsAtFirstTurn }) => joinsAtFirstTurn).map(titleOf);
  return `They join when you start them${late.map((title) => `; ${title} at its first turn`).join("")}.`;
}

/** The sessions of these agents that are open now, and the titles of all vendors that cannot list their open sessions. */
async function findOpenSessions(agents: string[], env: Env) {
  const sessions: { agent: string; sessionId: string }[] = [];
  const unlisted: string[] = [];
  for (const [agent, vendor] of vendors) {
    const terminal = await vendor.terminal?.();
    if (!terminal) continue;
    if (!terminal.openSessions) unlisted.push(vendor.title);
    else if (agents.includes(agent))
      sessions.push(...terminal.openSessions(env).map((sessionId) => ({ agent, sessionId })));
  }
  return { sessions, unlisted: inWords(unlisted, "or") };
}

export async function setUp(flags: Flags): Promise<void> {
  const { env } = process;
  const { dryRun = false, undo, yes } = flags;
  const installation = await setupFor(env, flags);
  const { targets } = installation;
  if (!targets.length) {
    throw new OpalError(
      "provider_missing",
      `Neither ${inWords(vendorNames(({ terminal }) => terminal).map(titleOf), "nor")} is installed.`,
      {
        hint: "Install one, then run this again.",
      },
    );
  }
  const { planInstall, planUndo } = await loadSettingsPlanner();
  const plan = (undo ? planUndo : planInstall)(installation, env);
  const { changes } = plan;
  const diffs = changes.map(({ diff }) => diff).join("\n");
  const asks = changes.length > 0 && !dryRun && !yes && !undo;
  if (asks) await requireConsent(diffs);
  if (!dryRun) plan.apply();
  if (!dryRun && undo) installation.tidy();
  if (!dryRun && !undo) clearUninstalledFlag(opalHome(env));

  const agents = targets.map(({ agent }) => agent);
  const { sessions: restart, unlisted } = await findOpenSessions(changes.length ? agents : [], env);
  await print(flags, { agents, dryRun, changes, restart }, () => {
    const titles = agents.map(titleOf).join(", ");
    if (!changes.length) return undo ? "Opal is not set up." : `Already set up: ${titles}.`;
    if (dryRun) return `${diffs}\nNothing was changed.`;
    return [
      ...changes.map(({ path }) => `Changed ${path}`),
      undo ? "Opal's hooks, tools and skill are removed." : `Set up: ${titles}. ${joiningNote()}`,
      restart.length
        ? `These open sessions need a restart, and so does any open ${unlisted}:`
        : `Any ${unlisted} that is open needs a restart.`,
      ...restart.map(({ agent, sessionId }) => `  ${agent} ${sessionId}`),
    ].join("\n");
  });
}
