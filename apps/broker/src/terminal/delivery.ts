import { mailPrompt } from "@opal/client";
import type { Env } from "@opal/core";
import { resolveProvider, vendors } from "@opal/vendors";
import type { Broker } from "../context.ts";
import { asMessage } from "../mail/posting.ts";
import { mailForWaking } from "../mail/waking.ts";
import { saveTerminal } from "./joining.ts";

/** How long later mail waits for proof that injected mail has arrived. */
const CONFIRMATION_MS = 30_000;

/** Wakes open terminals for their mail, each through its vendor's own channel. */
export function deliverToTerminals(broker: Broker): () => void {
  const { store, presence, signals, alarms, now } = broker;
  const watches = new Map<string, () => void>();

  /** Marks a terminal idle. Its turn stays on record, because a hook may still bring the answer. */
  async function markIdle(agentId: string): Promise<void> {
    const turn = presence.terminals.get(agentId)?.turn;
    await store.write(() => {
      const terminal = presence.terminals.get(agentId);
      if (terminal && terminal.turn === turn) saveTerminal(broker, agentId, { ...terminal, state: "idle" });
    });
    signals.emit("mail", agentId);
  }

  async function deliver(agentId: string): Promise<void> {
    const seen = presence.terminalOf(agentId);
    const waker = seen?.channel && (await vendors.get(seen.provider)?.terminal?.());
    watches.get(agentId)?.();
    watches.delete(agentId);
    if (!seen?.channel || !waker || seen.paused) return;
    const { channel } = seen;
    if (seen.state !== "idle") {
      // Watch the terminal, because no hook reports a turn that the user interrupts.
      const unwatch = waker.watchIdle?.(
        channel,
        () => waker.isIdle?.(channel) && markIdle(agentId).catch(console.error),
      );
      if (unwatch) watches.set(agentId, unwatch);
      if (!waker.isIdle?.(channel)) return;
    }
    if (!store.messages.hasWaiting(agentId, 1)) return;

    // The mail is recorded before it is injected, so that a crash in between cannot inject it twice.
    const mail = await store.write(() => {
      const [terminal, agent] = [presence.terminals.get(agentId), store.agents.byId(agentId)];
      if (!terminal || !agent || terminal.turn !== seen.turn) return [];
      const heldUntil = (terminal.injectedAt ?? 0) + CONFIRMATION_MS;
      if (heldUntil > now()) alarms.set(`wake ${agentId}`, heldUntil + 1, () => signals.emit("mail", agentId));
      const batch = heldUntil > now() ? [] : mailForWaking(broker, agent);
      for (const { seq } of batch) store.messages.move(seq, "outcome_unknown");
      if (batch.length) saveTerminal(broker, agentId, { ...terminal, state: "idle", injectedAt: now() });
      return batch;
    });
    if (!mail.length) return;
    const locate = (env: Env) => resolveProvider(seen.provider, broker.config(), env).command();
    const outcome = await waker.wake?.(channel, seen.sessionId, mailPrompt(mail.map(asMessage)), locate);
    if (outcome !== "refused") return;
    console.error(`The terminal of ${agentId} refused its mail, which waits again.`);
    await store.write(() => {
      for (const { seq } of mail) store.messages.move(seq, "in_flight");
    });
    alarms.set(`wake ${agentId}`, now() + CONFIRMATION_MS, () => signals.emit("mail", agentId));
  }

  signals.on("mail", (agentId) => presence.terminals.has(agentId) && deliver(agentId).catch(console.error));
  for (const agentId of presence.terminals.keys()) signals.emit("mail", agentId);
  return () => {
    for (const unwatch of watches.values()) unwatch();
  };
}
