import { OpalError } from "@opal/core";
import type { Call } from "./call.ts";
import { readEvents } from "./events.ts";
import { close, status, sweep } from "./lifetime.ts";
import { prompt } from "./prompt.ts";
import { failure, type Result } from "./replies.ts";
import { setUpCodex, setUpPython, setUpVibe } from "./setup.ts";
import { start } from "./start.ts";

const sequences = new Map<string, (call: Call) => Result | Promise<Result>>([
  ["agent_python_setup", setUpPython],
  ["agent_vibe_setup", setUpVibe],
  ["agent_codex_setup", setUpCodex],
  ["agent_vibe_start", (call) => start(call, "vibe")],
  ["agent_codex_start", (call) => start(call, "codex")],
  ["agent_vibe_prompt", (call) => prompt(call, "vibe")],
  ["agent_codex_prompt", (call) => prompt(call, "codex")],
  ["agent_events", readEvents],
  ["agent_status", status],
  ["agent_vibe_close", close],
  ["agent_codex_close", close],
  ["agent_sweep_expired", sweep],
]);

/** Runs the sequence that the call names. It never rejects, because a failure is returned as a result. */
export async function perform(call: Call): Promise<Result> {
  const name = call.parameters.text("__sequence") ?? "";
  const sequence = sequences.get(name);
  if (!sequence) {
    const hint = `Set __sequence to one of ${[...sequences.keys()].join(", ")}.`;
    return failure(new OpalError("not_found", `There is no sequence ${JSON.stringify(name)}.`, { hint }), "request");
  }
  try {
    return await sequence(call);
  } catch (error) {
    return failure(error, name.replace(/^agent_((python|vibe|codex)_)?/, ""));
  }
}
