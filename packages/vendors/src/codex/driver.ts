import type { Driver, McpServer, StartOptions } from "@opal/agent-client/for-vendors";
import { spawnRpcAgent } from "@opal/agent-client/for-vendors";
import { type ModelChoice, OpalError, type RpcPeer } from "@opal/core";
import type { ModelList, Notification, OpenedThread, ServerRequest } from "./protocol.ts";
import { forgetProfileName, readOnlySettings } from "./read-only.ts";
import { reply } from "./requests.ts";
import { introduce } from "./single-request.ts";
import { Transcript } from "./transcript.ts";
import { TurnWork } from "./turn-work.ts";

function serverConfig(server: McpServer): object {
  return {
    ...("url" in server
      ? { url: server.url, http_headers: server.headers }
      : { command: server.command, args: server.args, env: server.env }),
    // Codex begins a turn without a server that takes over a second to start, unless that server is required.
    ...(server.trusted && { default_tools_approval_mode: "approve", required: true }),
  };
}

function restrictions({ sandbox }: StartOptions): object {
  if (sandbox) return { approvalPolicy: "on-request", sandbox: sandbox === "none" ? "danger-full-access" : sandbox };
  // Codex asks before every change, and Opal's policy answers.
  return { approvalPolicy: "untrusted", sandbox: "workspace-write" };
}

async function threadSettings(peer: RpcPeer, options: StartOptions): Promise<object> {
  const { cwd, model, serviceTier, instructions, mcpServers, permissions } = options;
  const servers = Object.fromEntries(mcpServers.map((server) => [server.name, serverConfig(server)]));
  const { config, ...access } =
    permissions === "read-only"
      ? await readOnlySettings(peer, cwd, servers)
      : { ...restrictions(options), config: { mcp_servers: servers } };
  // The caller's servers may fail without stopping the agent, so they are not required.
  // A grace period of zero makes Codex wait for them anyway.
  const waiting = mcpServers.some(({ trusted }) => !trusted) && { mcp_optional_startup_grace_ms: 0 };
  return {
    model,
    serviceTier,
    developerInstructions: instructions,
    approvalsReviewer: "user",
    ...access,
    config: { ...config, ...waiting },
  };
}

/** Drives Codex through its app-server. */
export const startCodex: Driver = async (options) => {
  let threadId: string | undefined;
  /** Codex's id of the running turn. */
  let running: string | undefined;
  let awaitingTurnStart = false;
  let usual: Partial<Record<keyof ModelChoice, string | null>> = {};
  let interruptWanted = false;
  let effortChanged = false;
  /** Codex's report that a turn was interrupted, held back while that turn's commands are being ended. */
  let heldEnding: Notification | undefined;

  const { child, turns, peer } = spawnRpcAgent(options, ["app-server"], {
    request: (method, params, id): Promise<object> =>
      reply({ method, params } as ServerRequest, id, turns, transcript.openCalls),
    notification: (method, params) => receive({ method, params } as Notification),
  });
  const transcript = new Transcript(turns);
  const work = new TurnWork(peer);

  function interrupt(): void {
    interruptWanted = !running;
    // Codex refuses the request if the turn has just ended, and then there is nothing left to interrupt.
    if (running) peer.request("turn/interrupt", { threadId, turnId: running }).catch(() => {});
  }

  function beginPrompted(): void {
    awaitingTurnStart = false;
    turns.beginPrompted();
    if (interruptWanted) interrupt();
  }

  function releaseEnding(): void {
    if (heldEnding) transcript.record(heldEnding);
    heldEnding = undefined;
  }

  async function endInterrupted(ending: Notification, thread: string): Promise<void> {
    heldEnding = ending;
    // If Codex cannot end the commands, the only other way is to end Codex with all that it started.
    await work.end(thread).catch(() => child.close());
    if (heldEnding === ending) releaseEnding();
  }

  function receive(notification: Notification): void {
    const { method, params } = notification;
    if (method === "serverRequest/resolved") return turns.withdraw(params.requestId);
    work.record(notification, threadId);
    // Other threads are those of subagents.
    if (params?.threadId !== threadId) return;
    if (method === "turn/started") {
      releaseEnding();
      running = params.turn.id;
      return awaitingTurnStart ? beginPrompted() : turns.beginOwn();
    }
    if (method === "turn/completed") {
      running = undefined;
      if (threadId && params.turn.status === "interrupted") return void endInterrupted(notification, threadId);
    }
    transcript.record(notification);
  }

  async function openThread(): Promise<string> {
    await introduce(peer);
    const { cwd, resume, permissions } = options;
    const settings = await threadSettings(peer, options);
    // A new thread takes the folder of the process. Naming it would make Codex mark it as trusted in config.toml.
    const opened = await (resume
      ? peer.request<OpenedThread>("thread/resume", { ...settings, cwd, threadId: resume, excludeTurns: true })
      : peer.request<OpenedThread>("thread/start", settings));
    if (permissions === "read-only") await forgetProfileName(peer, opened.thread.id);
    usual = { model: opened.model, effort: options.effort ?? opened.reasoningEffort, serviceTier: opened.serviceTier };
    // A resumed thread keeps the instructions that it began with.
    if (options.adopted && options.instructions) {
      const item = {
        type: "message",
        role: "developer",
        content: [{ type: "input_text", text: options.instructions }],
      };
      await peer.request("thread/inject_items", { threadId: opened.thread.id, items: [item] });
    }
    return opened.thread.id;
  }

  /** A thread's effort cannot be unset, so returning to the model's default means naming that default. */
  async function defaultEffort(): Promise<string> {
    const { data } = await peer.request<ModelList>("model/list", { includeHidden: true });
    return data.find(({ model }) => model === usual.model)?.defaultReasoningEffort ?? "medium";
  }

  async function startTurn(text: string, { model, effort, serviceTier }: ModelChoice): Promise<void> {
    try {
      if (effortChanged) usual.effort ??= await defaultEffort();
      effortChanged = Boolean(effort);
      awaitingTurnStart = true;
      const { turn } = await peer.request<{ turn: { id: string } }>("turn/start", {
        threadId,
        input: [{ type: "text", text }],
        // These are sent with every turn, because Codex keeps a turn's choice for the turns after it.
        model: model ?? usual.model,
        effort: effort ?? usual.effort,
        serviceTier: serviceTier ?? usual.serviceTier,
      });
      // During a turn of Codex's own, the prompt joins that turn and no other starts.
      if (awaitingTurnStart && turn.id === running) beginPrompted();
    } catch (error) {
      awaitingTurnStart = false;
      turns.failPrompted(error as Error);
    }
  }

  threadId = await child.handshake(openThread());
  return {
    pid: child.pid,
    sessionId: threadId,
    exited: child.exited,
    close: () => child.close(),
    interrupt,
    resumable: true,
    async steer(text) {
      await peer
        .request("turn/steer", { threadId, expectedTurnId: running ?? "", input: [{ type: "text", text }] })
        .catch((cause) => {
          throw new OpalError("conflict", `The turn cannot be steered now: ${cause.message}`, {
            hint: "Send a prompt instead.",
          });
        });
    },
    prompt(text, turnId, forThisTurn = {}) {
      const outcome = turns.ask(turnId);
      interruptWanted = false;
      void startTurn(text, forThisTurn);
      return outcome;
    },
  };
};
