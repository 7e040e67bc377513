import { OpalError } from "@opal/core";
import { z } from "zod";
import { serially } from "../timing/pacing.ts";
import { identify } from "./discovery.ts";
import { request } from "./http.ts";
import type { Delivery, Installation } from "./installation.ts";
import { decode, PROTOCOL, type ShellItem, shellItems, threadSnapshot } from "./protocol.ts";
import { openRpc } from "./rpc.ts";
import { issueToken, revokeToken } from "./tokens.ts";

export type Connection = Awaited<ReturnType<typeof connect>>;

/**
 * Connects to T3, and returns every call that Opal makes to it. The connection lasts until `life` is aborted, whose
 * reason says why it ended.
 */
export async function connect(installation: Installation, life: AbortController) {
  const { state } = installation;
  const { signal } = life;
  const server = await identify(state.home, state.servers, signal);
  if (server.environmentId !== state.environmentId) {
    throw new OpalError("conflict", `The T3 Code at ${server.origin} has other data than the one that Opal joined.`, {
      hint: "To join this one, run `opal t3 remove`, then `opal t3 install`.",
    });
  }

  const enqueue = serially();
  /** Calls that were refused together share one new token. */
  const renew = (refused: typeof state.session) =>
    enqueue(async () => {
      signal.throwIfAborted();
      if (state.session !== refused) return;
      state.session = await issueToken(state);
      await installation.save();
      await revokeToken(state, refused);
    });

  async function call(path: string, method?: "POST"): Promise<unknown> {
    const attempt = () => request(server.origin, path, { method, token: state.session.token, signal });
    const { session } = state;
    return attempt().catch((error) => {
      if (OpalError.from(error).code !== "unauthorized") throw error;
      return renew(session).then(attempt);
    });
  }

  const { ticket } = decode(
    z.object({ ticket: z.string() }),
    await call("/api/auth/websocket-ticket", "POST"),
    "ticket",
  );
  const query = new URLSearchParams({ orchestrationProtocol: String(PROTOCOL), wsTicket: ticket });
  const rpc = await openRpc(`${server.origin.replace("http", "ws")}/ws?${query}`, life);

  return {
    server,
    end: (reason: unknown) => life.abort(reason),

    /** Subscribes to the conversations. `onItems` gets a snapshot of all of them first, and then each change. */
    follow(onItems: (items: ShellItem[]) => void): void {
      rpc("orchestration.subscribeShell", {}, (values) => onItems(decode(shellItems, values, "list of conversations")))
        .then(() => new OpalError("unavailable", "T3 Code ended its list of conversations."))
        .then(this.end, this.end);
    },

    read: async (threadId: string) =>
      decode(threadSnapshot, await call(`/api/orchestration/threads/${encodeURIComponent(threadId)}`), "conversation"),

    /** Sends mail as a turn, with the conversation's own mode and model. Returns the sequence number in T3's log. */
    async dispatch(threadId: string, { id, text }: Delivery): Promise<number> {
      const receipt = await rpc("orchestration.dispatchCommand", {
        type: "message.dispatch",
        commandId: id,
        messageId: id,
        threadId,
        text,
        attachments: [],
        createdBy: "agent",
        creationSource: "mcp",
        // Should a person start a turn in the same instant, this waits for it and does not join it.
        dispatchMode: { type: "queue_after_active" },
      });
      return decode(z.object({ sequence: z.int() }), receipt, "receipt").sequence;
    },
  };
}
