import { join } from "node:path";
import { connectAsCommand } from "@opal/client";
import { type Benchmark, median, timed } from "./benchmark.ts";
import { writeLongSession } from "./long-session.ts";

const ROUNDS = 5;

/**
 * Times switching a Claude Code agent with 5 MB of history to Codex, up to Codex's first answer. The baseline
 * translates and resumes the session with two commands.
 */
export const switching: Benchmark = async (world) => {
  const { home, project: cwd, env, models } = world;
  const bridge = await connectAsCommand(env);
  const succeed = async (command: Promise<{ failed: boolean; stdout: unknown; stderr: unknown }>) => {
    const { failed, stdout, stderr } = await command;
    if (failed) throw new Error(`${stdout}${stderr}`);
    return String(stdout);
  };
  const freshSession = () => {
    const id = crypto.randomUUID();
    writeLongSession(join(home, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${id}.jsonl`), cwd, 5e6, id);
    return id;
  };
  const rounds: Record<"opal" | "byHand", number>[] = [];
  while (rounds.length < ROUNDS) {
    const [resume, other] = [freshSession(), freshSession()];
    const { id: agent } = await bridge.call("startAgent", { provider: "claude", cwd, resume, join: true });
    const opal = await timed(async () => {
      await bridge.call("switchAgent", { agent, provider: "codex" });
      const { cursor } = await bridge.call("prompt", { agent, text: "Go on." });
      for await (const { type } of bridge.follow(agent, cursor))
        if (type === "turn/end" || type === "turn/error") break;
    });
    await bridge.call("closeAgent", { agent });
    const byHand = await timed(async () => {
      const twin = JSON.parse(await succeed(world.opal(["session", "translate", other, "--to", "codex", "--json"])));
      await succeed(world.run(["codex", "exec", "resume", "--skip-git-repo-check", twin.sessionId, "Go on."]));
    });
    const requests = models.codex.requests.splice(0);
    if (requests.length !== 2 || requests.some(({ history }) => history.length < 20))
      throw new Error("Codex was not asked once each way, with the history.");
    rounds.push({ opal, byHand });
  }
  const of = (name: "opal" | "byHand") => median(rounds.map((round) => round[name]));
  const baseline = { name: "translate, then resume", value: of("byHand") };
  return [{ what: "switch, 5 MB", unit: "ms", opal: of("opal"), baseline, target: { atMost: 1.5 } }];
};
