import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Agent, type BridgeClient, connectAsCommand, stopDaemon } from "@opal/client";
import { type EventData, OpalError, opalHome, type PermissionPolicy, programCommand } from "@opal/core";
import { processesWith, untilEnded } from "@opal/platform";
import { execa } from "execa";
import { BEFORE, ERRAND, ERRAND_DIRECTIVE, FILE, QUESTION } from "./play.ts";
import { liveStage, type Stage, scriptedStage } from "./stage.ts";
import { heading, line, narrator } from "./transcript.ts";

/** The agents on a stage. All that they do is printed as it happens. */
class Cast {
  readonly #stage: Stage;
  readonly #bridge: BridgeClient;
  readonly #signal: AbortSignal;

  constructor(stage: Stage, bridge: BridgeClient, signal: AbortSignal) {
    this.#stage = stage;
    this.#bridge = bridge;
    this.#signal = signal;
  }

  async start(
    name: string,
    provider: string,
    permissions: PermissionPolicy,
    more: { resume?: string; fallback?: string[] } = {},
  ): Promise<Agent> {
    const settings = { name, provider, permissions, ...more, cwd: this.#stage.project, join: true };
    const agent = await this.#bridge.call("startAgent", settings, this.#signal);
    line("opal", `${name} is ${provider}, process ${agent.pid}`);
    return agent;
  }

  async prompt(agent: Agent, text: string): Promise<void> {
    line("you", text);
    await this.#bridge.call("prompt", { agent: agent.id, text }, this.#signal);
  }

  /** Follows the agent to the end of its first turn, or until it is closed. Returns whether it had one. */
  async watch(agent: Agent): Promise<boolean> {
    const narrate = narrator(agent.name, this.#stage.project);
    for await (const event of this.#bridge.follow(agent.id, 0, this.#signal)) {
      narrate(event);
      if (event.type === "permission/request" && event.data.deadlineAt) await this.#rule(agent, event.data);
      if (event.type === "turn/error") throw OpalError.fromJSON(event.data.error);
      if (event.type === "turn/end") return true;
    }
    return false;
  }

  async close(agent: Agent): Promise<void> {
    await this.#bridge.call("closeAgent", { agent: agent.id }, this.#signal);
  }

  /** A real model may try anything. Only the edit that was asked for is allowed. */
  async #rule(agent: Agent, { requestId, kind, title, input }: EventData<"permission/request">): Promise<void> {
    const path = this.#stage.real ? (input as { file_path?: string } | undefined)?.file_path : undefined;
    const wanted = kind === "edit" && (!this.#stage.real || path === join(this.#stage.project, FILE));
    line("you", `· ${wanted ? "allowed the edit" : `denied: ${title}`}`);
    await this.#bridge.call("answerPermission", { agent: agent.id, requestId, decision: wanted ? "allow" : "deny" });
  }
}

async function review(stage: Stage, cast: Cast): Promise<Agent> {
  const { providers } = stage;
  heading("1. One agent edits a file and has another review it");
  const [author, reviewer] = await Promise.all([
    cast.start("author", providers.author, "ask"),
    cast.start("reviewer", providers.reviewer, "read-only"),
  ]);
  await cast.prompt(author, stage.task);
  const [reviewed] = await Promise.all([
    cast.watch(reviewer),
    cast.watch(author).then(() => Promise.all([cast.close(author), cast.close(reviewer)])),
  ]);
  if (!reviewed) throw new OpalError("agent_failed", "The author ended its turn without getting a review.");
  return author;
}

async function move({ env, real }: Stage, cast: Cast, author: Agent, signal: AbortSignal): Promise<void> {
  heading("2. The conversation moves from Claude Code to Codex");
  if (!real) return line("opal", "Skipped: it needs both programs. Install them and run the demo again.");
  const [node, opal] = programCommand("opal");
  const translate = ["session", "translate", author.sessionId, "--to", "codex"];
  line("you", `$ opal ${translate.join(" ")}`);
  const { stdout } = await execa(node, [opal, ...translate, "--json"], { env, extendEnv: false, cancelSignal: signal });
  const successor = await cast.start("successor", "codex", "read-only", { resume: JSON.parse(stdout).sessionId });
  await cast.prompt(successor, QUESTION);
  await cast.watch(successor);
}

async function delegate({ providers, real }: Stage, cast: Cast): Promise<void> {
  heading(`3. An agent delegates a task${real ? ". If it meets a usage limit, Codex finishes its turn" : ""}`);
  const lead = await cast.start("lead", providers.author, "read-only", { fallback: real ? ["codex"] : [] });
  await cast.prompt(lead, real ? ERRAND : ERRAND_DIRECTIVE);
  await cast.watch(lead);
}

async function perform(stage: Stage, signal: AbortSignal): Promise<void> {
  writeFileSync(join(stage.project, FILE), BEFORE);
  const cast = new Cast(stage, await connectAsCommand(stage.env), signal);
  await move(stage, cast, await review(stage, cast), signal);
  await delegate(stage, cast);
}

/** Stops the daemons, and returns how many of the stage's processes are left after that. */
async function strike({ env, clear }: Stage): Promise<number> {
  await stopDaemon("bridge", env);
  await stopDaemon("broker", env);
  const remaining = () => processesWith("OPAL_HOME", opalHome(env));
  await untilEnded(remaining(), 2000);
  clear();
  return remaining().length;
}

export async function runDemo(live: boolean): Promise<void> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => stop.abort(new OpalError("agent_failed", "The demo was interrupted.")));
  }
  const stage = live ? liveStage() : await scriptedStage();
  console.log(stage.notice);
  let left: number;
  try {
    await perform(stage, stop.signal);
  } finally {
    stop.abort();
    left = await strike(stage);
  }
  if (left) throw new OpalError("internal", `${left} of the demo's processes are still running.`);
  heading(`Done in ${process.uptime().toFixed(1)} s. No process is left, and the throwaway folders are gone.`);
}
