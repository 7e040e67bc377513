import { type ModelChoice, OpalError, VERSION } from "@opal/core";
import type { Driver, McpServer, StartOptions } from "../driver.ts";
import { spawnRpcAgent } from "../rpc-agent.ts";
import type { ModelList, Notification, OpenedThread, ServerRequest } from "./protocol.ts";
import { reply } from "./requests.ts";
import { Transcript } from "./transcript.ts";

function serverConfig(server: McpServer): object {
  return {
    ...("url" in server
      ? { url: server.url, http_headers: server.headers }
      : { command: server.command, args: server.args, env: server.env }),
    ...(server.trusted && { default_tools_approval_mode: "approve", required: true }),
  };
}

function restrictions({ permissions, sandbox }: StartOptions): object {
  if (permissions === "read-only") return { approvalPolicy: "never", sandbox: "read-only" };
  if (sandbox) return { approvalPolicy: "on-request", sandbox: sandbox === "none" ? "danger-full-access" : sandbox };
  // Codex asks before every change, and Opal's policy answers.
  return { approvalPolicy: "untrusted", sandbox: "workspace-write" };
}

function threadSettings(options: StartOptions): object {
  const { cwd, model, serviceTier, instructions, mcpServers } = options;
  return {
    cwd,
    model,
    serviceTier,
    developerInstructions: instructions,
    ...restrictions(options),
    approvalsReviewer: "user",
    config: Object.fromEntries(mcpServers.map((server) => [`mcp_servers.${server.name}`, serverConfig(server)])),
  };
}

/** Drives Codex through its app-server. */
export const startCodex: Driver = async (options) => {
  let threadId: string | undefined;
  /** Codex's id of the running turn. */
  let running: string | undefined;
  let asking = false;
  let usual: Partial<Record<keyof ModelChoice, string | null>> = {};
  let interruptWanted = false;
  let effortChanged = false;

  const { child, turns, peer } = spawnRpcAgent(options, ["app-server"], {
    request: (method, params, id): Promise<object> =>
      reply({ method, params } as ServerRequest, id, turns, transcript.openCalls),
    notification: (method, params) => receive({ method, params } as Notification),
  });
  const transcript = new Transcript(turns);

  function interrupt(): void {
    interruptWanted = !running;
    // It is refused if the turn has just ended, which is as good.
    if (running) peer.request("turn/interrupt", { threadId, turnId: running }).catch(() => {});
  }

  function beginAsked(): void {
    asking = false;
    turns.beginAsked();
    if (interruptWanted) interrupt();
  }

  function receive(notification: Notification): void {
    const { method, params } = notification;
    if (method === "serverRequest/resolved") return turns.withdraw(params.requestId);
    // Other threads are those of subagents.
    if (params?.threadId !== threadId) return;
    if (method === "turn/started") {
      running = params.turn.id;
      return asking ? beginAsked() : turns.beginOwn();
    }
    if (method === "turn/completed") running = undefined;
    transcript.record(notification);
  }

  async function openThread(): Promise<string> {
    await peer.request("initialize", { clientInfo: { name: "opal", version: VERSION } });
    peer.notify("initialized");
    const settings = threadSettings(options);
    const opened = await (options.resume
      ? peer.request<OpenedThread>("thread/resume", { ...settings, threadId: options.resume, excludeTurns: true })
      : peer.request<OpenedThread>("thread/start", settings));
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

  /** A thread's effort cannot be unset, so going back to the model's own means naming that. */
  async function defaultEffort(): Promise<string> {
    const { data } = await peer.request<ModelList>("model/list", { includeHidden: true });
    return data.find(({ model }) => model === usual.model)?.defaultReasoningEffort ?? "medium";
  }

  async function startTurn(text: string, { model, effort, serviceTier }: ModelChoice): Promise<void> {
    try {
      if (effortChanged) usual.effort ??= await defaultEffort();
      effortChanged = Boolean(effort);
      asking = true;
      const { turn } = await peer.request<{ turn: { id: string } }>("turn/start", {
        threadId,
        input: [{ type: "text", text }],
        // Named every time, since Codex keeps a turn's choice for the turns after it.
        model: model ?? usual.model,
        effort: effort ?? usual.effort,
        serviceTier: serviceTier ?? usual.serviceTier,
      });
      // During a turn of Codex's own, the prompt joins that turn and no other starts.
      if (asking && turn.id === running) beginAsked();
    } catch (error) {
      asking = false;
      turns.failAsked(error as Error);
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
