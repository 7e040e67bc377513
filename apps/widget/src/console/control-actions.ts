import { type BridgeClient, bridgeOperations, brokerOperations } from "@opal/client";
import { OpalError } from "@opal/core";
import type { WrappedAction } from "@opal/mcp-kit/definition";
import { translateSession } from "@opal/session";
import { loadFormats } from "@opal/vendors/formats";
import { z } from "zod";
import { linesOfEvents, outputPage } from "./output.ts";
import { type Viewer, withBroker } from "./viewer.ts";

/** How many of an agent's latest events are shown when its output is first opened. */
const MAX_RECENT_EVENTS = 3000;

const { answerPermission, answerQuestion, interrupt } = bridgeOperations;

function bridgeOf(viewer: Viewer): BridgeClient {
  const bridge = viewer.bridge?.();
  if (bridge) return bridge;
  throw new OpalError("unavailable", "The bridge is not running.", { hint: "Run `opal bridge start`." });
}

/** The actions that only the human's console has. */
export const controlActions = (action: WrappedAction, viewer: Viewer) => ({
  read_events: action({
    title: "Read live output",
    description: "What an agent of the bridge did after a given line, or most recently.",
    readOnly: true,
    input: brokerOperations.journal.input.pick({ agent: true, after: true }),
    output: outputPage,
    async run({ agent, after }) {
      const bridge = bridgeOf(viewer);
      const last = (await bridge.call("getAgent", { agent })).cursor;
      const cursor = Math.max(after ?? 0, last - MAX_RECENT_EVENTS);
      const { events, nextCursor } = await bridge.call("readEvents", { agent, cursor, limit: MAX_RECENT_EVENTS });
      return { lines: linesOfEvents(events), next: nextCursor, more: nextCursor < last };
    },
  }),
  read_task: action({
    title: "Read a task",
    description: "A task with its whole mission and its result.",
    input: brokerOperations.taskStatus.input.pick({ taskId: true }),
    output: brokerOperations.taskStatus.output,
    run: (input, call) => withBroker(viewer, call, (broker) => broker.call("taskStatus", input)),
  }),
  answer_permission: action({
    title: "Allow or deny",
    description: answerPermission.summary,
    input: answerPermission.input,
    output: answerPermission.output,
    run: (input) => bridgeOf(viewer).call("answerPermission", input),
  }),
  answer_question: action({
    title: "Answer a question",
    description: answerQuestion.summary,
    input: answerQuestion.input,
    output: answerQuestion.output,
    run: (input) => bridgeOf(viewer).call("answerQuestion", input),
  }),
  interrupt_turn: action({
    title: "Interrupt",
    description: interrupt.summary,
    input: interrupt.input.pick({ agent: true }),
    output: interrupt.output,
    run: (input) => bridgeOf(viewer).call("interrupt", input),
  }),
  send_message: action({
    title: "Send a message",
    description: "Send an agent a request from the human, whose answer comes as a message.",
    input: brokerOperations.send.input.pick({ to: true, text: true }),
    output: brokerOperations.send.output,
    run: (input, call) => withBroker(viewer, call, (broker) => broker.call("send", { ...input, reply: true })),
  }),
  continue_session: action({
    title: "Continue in another agent",
    description: "Write a session's twin for another agent, or bring it up to date.",
    idempotent: true,
    input: z.strictObject({ sessionId: z.string().min(1).max(256), to: z.string().min(1).max(80) }),
    output: z.object({
      resumeCommand: z.string(),
      losses: z.array(z.object({ kind: z.string(), count: z.int() })),
      warnings: z.array(z.string()),
    }),
    async run({ sessionId, to }) {
      const { env } = process;
      const formats = await loadFormats(env);
      const { resumeCommand, losses, warnings } = await translateSession({ env, formats, source: sessionId, to });
      return { resumeCommand, losses, warnings };
    },
  }),
});
