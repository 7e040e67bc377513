import { note, print } from "@opal/cli";
import type { Agent, BridgeClient } from "@opal/client";
import { OpalError, printable } from "@opal/core";
import { createRequestPrompts } from "./request-prompts.ts";

/** Runs one turn for a person or a script: streams it, asks for permissions, and stops it on Ctrl-C. */
export async function runTurn(
  bridge: BridgeClient,
  agent: Agent,
  prompt: { text: string; id?: string },
  flags: { json?: boolean | undefined; refuseUnattended?: boolean },
): Promise<void> {
  const { turnId, cursor } = await bridge.call("prompt", { agent: agent.id, ...prompt });
  if (agent.state === "busy") note(`${agent.name} is busy; the prompt is queued.`);
  if (agent.state === "awaiting_input")
    note(`The prompt is queued behind a turn that waits for you: see \`opal agent status ${agent.name}\`.`);
  // Only the first Ctrl-C interrupts the turn. A second one ends this command at once.
  process.once("SIGINT", () => bridge.call("interrupt", { agent: agent.id, turnId }).catch(() => process.exit(1)));
  const prompts = createRequestPrompts(bridge, agent, flags.refuseUnattended ?? false);
  let lineOpen = false;
  const endLine = () => {
    if (lineOpen) process.stdout.write("\n");
    lineOpen = false;
  };

  for await (const event of bridge.follow(agent.id, cursor)) {
    if (event.turnId !== turnId || event.type === "reasoning/chunk" || event.type === "tool/update") continue;
    if (event.type === "answer/chunk") {
      if (flags.json) continue;
      process.stdout.write(printable(event.data.text));
      lineOpen = !event.data.text.endsWith("\n");
      continue;
    }
    endLine();
    if (event.type === "tool/start" && !flags.json) note(`· ${event.data.title}`);
    if (event.type === "permission/request" && event.data.deadlineAt) {
      if (event.data.controlsOpal)
        note(`warning: If this call is allowed, ${agent.name} may be able to act as you and approve its own requests.`);
      prompts.add(event);
    }
    if (event.type === "agent/switch") note(`${event.data.from} met a limit; ${event.data.to} goes on.`);
    if (event.type === "question/request") prompts.add(event);
    if (event.type === "permission/result" || event.type === "question/result") prompts.settle(event.data.requestId);
    if (event.type === "turn/error") throw OpalError.fromJSON(event.data.error);
    if (event.type !== "turn/end") continue;
    if (event.data.stopReason !== "completed") {
      process.exitCode = 1;
      note(`The turn stopped early: ${event.data.stopReason}.`);
    }
    for (const command of event.data.backgroundCommands ?? [])
      note(`Still running in the background, until the agent is closed: ${printable(command)}`);
    return print(flags, { turnId, ...event.data }, () => "");
  }
  throw new OpalError("agent_failed", `${agent.name} was closed.`);
}
