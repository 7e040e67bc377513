import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { TerminalReport } from "@opal/agent-client";
import { brokerOperations, mailPrompt } from "@opal/client";
import { clip, quoted } from "@opal/core";
import type { MessageRecord } from "@opal/store";
import { type AgentActivity, type Broker, implement } from "../context.ts";
import { announce, asMessage, type Posting, postNotice, relay } from "../mail/posting.ts";
import { mailForTurn } from "../mail/waking.ts";
import { MAX_CONTEXT_LENGTH, type Terminal } from "../state/terminal.ts";
import { join, saveTerminal } from "./joining.ts";
import { updateMarkerAfter } from "./markers.ts";

/** Marks as read the injected mail whose id stands in the text, which is the proof that it arrived. */
function confirmInjectedMail({ store }: Broker, agentId: string, turnId: string, text: () => string): number[] {
  const injected = [...store.messages.unread(agentId, "outcome_unknown")];
  const seen = injected.length ? text() : "";
  const arrived = injected.filter((message) => seen.includes(`(id ${message.id})`));
  for (const { seq } of arrived) store.messages.markRead(seq, turnId);
  return arrived.map(({ seq }) => seq);
}

function transcriptOf({ transcript }: Terminal): string {
  try {
    return readFileSync(transcript ?? "", "latin1");
  } catch {
    return "";
  }
}

/** Passes on what an agent said last in a turn that went on after its answer. */
function sendLateCorrection({ store }: Broker, answered: number[], text: string): Posting[] {
  const requests = text.trim() ? answered.flatMap((seq) => store.messages.bySeq(seq) ?? []) : [];
  return requests.map(({ id, senderId, recipientName }) =>
    postNotice(
      store,
      senderId,
      `${recipientName} went on after its answer, and ended with:\n${quoted(clip(text, MAX_CONTEXT_LENGTH))}`,
      id,
    ),
  );
}

/** Inside a write: closes a terminal. Unread mail keeps waiting, and requests that the agent has read fail. */
function closeTerminal(broker: Broker, { sessionId, process }: TerminalReport): Posting[] {
  const { store, presence } = broker;
  const [agentId, terminal] =
    [...presence.terminals].find(([, each]) => each.sessionId === sessionId && each.process.pid === process.pid) ?? [];
  if (!agentId || !terminal) return [];
  confirmInjectedMail(broker, agentId, terminal.turn?.id ?? randomUUID(), () => transcriptOf(terminal));
  saveTerminal(broker, agentId, undefined);
  const unanswered = store.messages.openRequestsTo(agentId).filter(({ receipt }) => receipt === "read");
  return relay(store, unanswered, { kind: "failure", text: "Its session was closed before it answered." });
}

interface Effects {
  /** Mail for the hook to add to the turn. */
  mail?: MessageRecord[];
  postings?: Posting[];
  activities?: AgentActivity[];
}

/** Inside a write: applies what a hook has seen to `terminal`. */
function applyHookReport(
  broker: Broker,
  agentId: string,
  terminal: Terminal,
  { event, turnId: given }: TerminalReport,
): Effects {
  const { store } = broker;
  const turnId = given ?? (event.moment === "turn-start" ? undefined : terminal.turn?.id) ?? randomUUID();
  switch (event.moment) {
    case "turn-start": {
      const seqs = confirmInjectedMail(broker, agentId, turnId, () => event.text);
      // What is typed into a running turn joins it.
      const carried = terminal.turn?.id === turnId ? terminal.turn.seqs : [];
      Object.assign(terminal, { state: "busy", paused: false, turn: { id: turnId, seqs: [...carried, ...seqs] } });
      if (seqs.length) terminal.injectedAt = undefined;
      const mail = terminal.channel ? [] : mailForTurn(broker, agentId, turnId, false, MAX_CONTEXT_LENGTH);
      return { mail, activities: [{ type: "turn_started", agentId, turnId, seqs, text: event.text }] };
    }
    case "tool-end":
      if (terminal.state === "awaiting_input" || !event.subagent) terminal.state = "busy";
      return {
        mail: event.subagent ? [] : mailForTurn(broker, agentId, turnId, true, MAX_CONTEXT_LENGTH),
        activities: event.files.map((path) => ({ type: "file_written", agentId, turnId, path })),
      };
    case "permission":
      if (terminal.state === "busy") terminal.state = "awaiting_input";
      return { activities: [{ type: "permission_requested", agentId, turnId, text: event.text }] };
    case "turn-end": {
      // If the hook at the turn's start was lost, the transcript shows which mail arrived.
      const late =
        terminal.turn?.id === turnId ? [] : confirmInjectedMail(broker, agentId, turnId, () => transcriptOf(terminal));
      const mail = [...(terminal.turn?.id === turnId ? terminal.turn.seqs : []), ...late].flatMap(
        (seq) => store.messages.bySeq(seq) ?? [],
      );
      Object.assign(terminal, { state: "idle", turn: undefined, paused: event.pauses });
      if (late.length) terminal.injectedAt = undefined;
      // After an interrupt the request stays open: the user may yet let the agent answer it.
      const postings =
        event.outcome !== "interrupted" && event.text.trim()
          ? relay(store, mail, { kind: event.outcome, text: event.text })
          : [];
      const seqs = mail.map(({ seq }) => seq);
      if (terminal.ended?.id === turnId)
        postings.push(...sendLateCorrection(broker, terminal.ended.answered, event.text));
      else terminal.ended = { id: turnId, answered: postings.flatMap(({ closedSeq }) => closedSeq ?? []) };
      return { postings, activities: [{ type: "turn_ended", agentId, turnId, seqs, text: event.text }] };
    }
    default:
      return {};
  }
}

export const terminal = implement(brokerOperations.terminal, async (broker, { env, ...report }) => {
  const { store, signals } = broker;
  if (report.event.moment === "session-end") {
    announce(broker, ...(await store.write(() => closeTerminal(broker, report))));
    updateMarkerAfter(broker, report);
    return {};
  }
  const done = await store.write(() => {
    const joined = join(broker, report);
    if (!joined) return undefined;
    const effects = applyHookReport(broker, joined.agent.id, joined.terminal, report);
    if (env) broker.presence.terminalEnvironments.set(joined.agent.id, env);
    if (report.headless) joined.terminal.paused = true;
    saveTerminal(broker, joined.agent.id, joined.terminal);
    return {
      ...effects,
      agentId: joined.agent.id,
      unread: joined.terminal.channel ? 0 : store.messages.countWaiting(joined.agent.id),
    };
  });
  updateMarkerAfter(broker, report);
  if (!done) return {};
  const { agentId, mail = [], postings = [], activities = [], unread } = done;
  announce(broker, ...postings, { recipientId: agentId });
  for (const activity of activities) signals.emit("activity", activity);
  const more =
    unread && report.event.moment === "turn-start"
      ? [`[Opal] ${unread} more messages wait for you in opal_inbox.`]
      : [];
  return {
    context: [...(mail.length ? [mailPrompt(mail.map(asMessage), "aside")] : []), ...more].join("\n\n") || undefined,
  };
});
