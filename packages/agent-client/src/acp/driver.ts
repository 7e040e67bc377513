import type * as acp from "@agentclientprotocol/sdk";
import { type EventData, type ModelChoice, RpcError, type Usage, VERSION } from "@opal/core";
import type { McpServer, RunningAgent, StartOptions } from "../driver.ts";
import { spawnRpcAgent } from "../rpc-agent.ts";
import type { Turns } from "../turns.ts";
import { SessionSettings } from "./session-settings.ts";
import { outputOf, record, toolCall } from "./transcript.ts";

const PROTOCOL_VERSION = 1;

const STOP_REASONS: Partial<Record<string, EventData<"turn/end">["stopReason"]>> = {
  end_turn: "completed",
  cancelled: "interrupted",
  max_tokens: "max_tokens",
  max_turn_requests: "max_tokens",
  refusal: "refusal",
};

/** `usage` is not yet in the stable protocol. */
interface PromptResponse extends acp.PromptResponse {
  usage?: { inputTokens: number; outputTokens: number; cachedReadTokens?: number | null } | null;
}

/** The ways in which one ACP agent differs from the protocol's defaults. */
export interface AcpQuirks {
  /** The MCP server whose tool a permission request is about. */
  serverOf?(call: acp.ToolCallUpdate): string | undefined;
  /** Whether a call that the agent asks about changes nothing, although its kind does not say so. */
  onlyReads?(call: acp.ToolCallUpdate): boolean;
  /** Reads from a failed call's output which tool the agent refused without asking. Only `read-only` agents need it. */
  refusedTool?(output: string): string | undefined;
  /** The agent reports a normal end of the turn even if its model gave no answer, or a hook has blocked the prompt. */
  failsSilently?: boolean;
  /** Keeps the agent from taking a prompt for one of its commands. */
  verbatim?(text: string): string;
  /** Keeps the agent from expanding the value of an MCP server's variable or header. */
  literal?(value: string): string;
  /** The agent's error code for a usage or rate limit, if that is not 429. */
  limitCode?: number;
  /** The modes that the agent may work in, in order of preference. */
  modes?: string[];
  /** Works out one turn's usage, for an agent that reports the whole session's. */
  usageOfTurn?(reported: Usage): Usage;
  /** The handlers for requests that are not part of ACP, by method. `key` is the request's id. */
  requests?: Record<string, (params: unknown, key: unknown, turns: Turns) => Promise<object>>;
}

/** HTTP servers are passed to every agent, because Vibe accepts them without listing that in its capabilities. */
function serverConfig(server: McpServer, { literal = String }: AcpQuirks): acp.McpServer {
  const pairs = (values: Record<string, string>) =>
    Object.entries(values).map(([name, value]) => ({ name, value: literal(value) }));
  return "url" in server
    ? { type: "http", name: server.name, url: server.url, headers: pairs(server.headers) }
    : { name: server.name, command: server.command, args: server.args, env: pairs(server.env) };
}

function explain(error: unknown): Error {
  if (!(error instanceof RpcError) || !error.data) return error as Error;
  return new Error(`${error.message}: ${(error.data as { details?: string }).details ?? JSON.stringify(error.data)}`);
}

/** Drives any agent that speaks version 1 of the Agent Client Protocol. */
export async function startAcp(options: StartOptions, quirks: AcpQuirks = {}): Promise<RunningAgent> {
  let resumable = false;
  let interrupted = false;
  let session: SessionSettings;
  /** The calls under way. A permission request may give no more than the id of one. */
  const calls = new Map<string, acp.ToolCallUpdate>();
  const { child, turns, peer, giveUp } = spawnRpcAgent(options, [], {
    request(method, params, id): Promise<object> {
      const own = new Map(Object.entries(quirks.requests ?? {})).get(method);
      if (own) return own(params, id, turns);
      if (method !== "session/request_permission") throw RpcError.unknownMethod(method);
      return decide(params as acp.RequestPermissionRequest, id);
    },
    notification(method, params) {
      // Outside a turn, updates only replay a loaded session's history.
      if (method !== "session/update" || !turns.running) return;
      const { update } = params as acp.SessionNotification;
      if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
        if (update.status === "completed" || update.status === "failed") calls.delete(update.toolCallId);
        else calls.set(update.toolCallId, withEarlierFields(update));
      }
      if (update.sessionUpdate === "tool_call_update" && update.status === "failed") noteRefusal(update);
      record(turns, update);
    },
  });

  /** Passes a call that the agent itself has refused to Opal's policy too, so that it is recorded as denied. */
  function noteRefusal(update: acp.ToolCallUpdate): void {
    const name = quirks.refusedTool?.(outputOf(update) ?? "");
    if (!name) return;
    const call = toolCall({ toolCallId: update.toolCallId, name });
    turns.startTool(call);
    void turns.permit(update.toolCallId, call);
  }

  function withEarlierFields(call: acp.ToolCallUpdate): acp.ToolCallUpdate {
    const stated = Object.entries(call).filter(([, value]) => value !== null);
    return { ...calls.get(call.toolCallId), ...Object.fromEntries(stated), toolCallId: call.toolCallId };
  }

  async function decide(request: acp.RequestPermissionRequest, id: unknown): Promise<acp.RequestPermissionResponse> {
    const serverName = quirks.serverOf?.(request.toolCall);
    const trusted = options.mcpServers.some((server) => server.trusted && server.name === serverName);
    // The agent may have sent this request before it received the cancellation.
    if (interrupted) return { outcome: { outcome: "cancelled" } };
    const asked = withEarlierFields(request.toolCall);
    const call = toolCall(quirks.onlyReads?.(asked) ? { ...asked, kind: "read" } : asked);
    const decision = trusted ? "allow" : (await turns.permit(id, call)).decision;
    // An "always" option is never chosen, because one answer must not settle later requests.
    const kind = { allow: "allow_once", deny: "reject_once", withdrawn: undefined }[decision];
    const option = request.options.find((each) => each.kind === kind);
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  }

  async function openSession(): Promise<string> {
    const { protocolVersion, agentCapabilities } = await peer.request<acp.InitializeResponse>("initialize", {
      protocolVersion: PROTOCOL_VERSION,
      clientInfo: { name: "opal", version: VERSION },
      clientCapabilities: {},
    });
    if (protocolVersion !== PROTOCOL_VERSION)
      throw new Error(`The agent speaks ACP ${protocolVersion}; Opal speaks ${PROTOCOL_VERSION}.`);
    const settings = { cwd: options.cwd, mcpServers: options.mcpServers.map((server) => serverConfig(server, quirks)) };
    const resumeBy = agentCapabilities?.sessionCapabilities?.resume
      ? "session/resume"
      : agentCapabilities?.loadSession && "session/load";
    const stored = resumeBy && options.resume;
    const opened = await (resumeBy && stored
      ? peer.request<acp.NewSessionResponse>(resumeBy, { sessionId: stored, ...settings })
      : peer.request<acp.NewSessionResponse>("session/new", settings));
    const sessionId = stored || opened.sessionId;
    resumable = Boolean(resumeBy);
    session = new SessionSettings(peer, sessionId, opened);
    if (quirks.modes) await session.enter(quirks.modes);
    await session.choose(options);
    return sessionId;
  }

  const sessionId = await child.handshake(openSession().catch((error) => Promise.reject(explain(error))));
  // ACP has no place for instructions, so they open each process's first prompt.
  let preamble = options.instructions ? [`${options.instructions}\n\n`] : [];

  function endTurn(stopReason: string): void {
    const reason = STOP_REASONS[stopReason];
    if (!reason) return turns.fail(`The agent ended its turn with an unknown stop reason: ${stopReason}.`);
    if (reason !== "completed" || !turns.isEmpty) return turns.end(reason);
    if (child.skippedLine) return turns.fail(`The agent gave no answer that could be read. ${child.skippedLine}`);
    if (quirks.failsSilently) return turns.fail("The agent ended its turn without an answer or a tool call.");
    turns.end(reason);
  }

  async function runTurn(text: string, wanted: ModelChoice): Promise<void> {
    interrupted = false;
    child.skippedLine = undefined;
    calls.clear();
    try {
      if (session.differs(wanted)) await session.choose(wanted);
      if (interrupted) return turns.end("interrupted");
      const prompt = [...preamble, text].map((each) => ({ type: "text", text: quirks.verbatim?.(each) ?? each }));
      preamble = [];
      const { stopReason, usage } = await peer.request<PromptResponse>("session/prompt", { sessionId, prompt });
      if (usage) {
        const { inputTokens, outputTokens, cachedReadTokens } = usage;
        const reported = { inputTokens, outputTokens, cachedInputTokens: cachedReadTokens ?? 0 };
        turns.count(quirks.usageOfTurn?.(reported) ?? reported);
      }
      endTurn(stopReason);
    } catch (error) {
      if (error instanceof TypeError) return giveUp(error);
      turns.fail(explain(error), error instanceof RpcError && error.code === (quirks.limitCode ?? 429));
    }
  }

  return {
    pid: child.pid,
    sessionId,
    exited: child.exited,
    close: () => child.close(),
    resumable,
    prompt(text, turnId, forThisTurn) {
      const outcome = turns.ask(turnId);
      turns.beginPrompted();
      void runTurn(text, { model: forThisTurn?.model ?? options.model, effort: forThisTurn?.effort ?? options.effort });
      return outcome;
    },
    interrupt() {
      interrupted = true;
      peer.notify("session/cancel", { sessionId });
      // The turn does not stop until its open requests are answered.
      turns.withdrawAll();
    },
  };
}
