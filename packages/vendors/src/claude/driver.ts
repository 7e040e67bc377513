import { randomUUID } from "node:crypto";
import type { Driver, McpServer, StartOptions } from "@opal/agent-client/for-vendors";
import { AgentProcess, MAX_LINE_BYTES, Turns } from "@opal/agent-client/for-vendors";
import { jsonLine, type ModelChoice, readJsonLines } from "@opal/core";
import { BackgroundWork, STATE_EVENTS } from "./background-work.ts";
import { labelSubagent, OPAL_TOOLS } from "./hooks.ts";
import type { Output, PermissionQuery } from "./protocol.ts";
import { guardReadOnly, readOnlyArguments } from "./read-only.ts";
import { answerPermission, answerQuestions } from "./requests.ts";
import { transcribe } from "./transcript.ts";

/** How long a call of a read-only agent waits for Opal's decision. A timeout would allow the call, so this is very long. */
const GUARD_SECONDS = 7 * 24 * 3600;

function argumentsFor(options: StartOptions, sessionId: string): string[] {
  const { resume, adopted, instructions, model, effort, mcpServers, permissions } = options;
  const trusted = mcpServers.filter((server) => server.trusted).map(({ name }) => `mcp__${name}`);
  return [
    "-p",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--verbose",
    "--include-partial-messages",
    // The mode is named, so that a laxer default in the user's settings does not apply.
    "--permission-mode=default",
    "--permission-prompt-tool=stdio",
    resume ? `--resume=${sessionId}` : `--session-id=${sessionId}`,
    // A resumed session would replay the system prompt that it recorded.
    ...(adopted && instructions ? ["--system-prompt-snapshot=off"] : []),
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? [`--effort=${effort}`] : []),
    ...(trusted.length ? [`--allowedTools=${trusted.join(",")}`] : []),
    ...(permissions === "read-only" ? readOnlyArguments(options, trusted) : []),
  ];
}

function serverConfig(server: McpServer): object {
  return "url" in server
    ? { type: "http", url: server.url, headers: server.headers }
    : { type: "stdio", command: server.command, args: server.args, env: server.env };
}

/** Drives Claude Code over its stream-json protocol. */
export const startClaude: Driver = async (options) => {
  const sessionId = options.resume ?? randomUUID();
  const child = new AgentProcess(
    { ...options, env: { ...options.env, ...STATE_EVENTS } },
    argumentsFor(options, sessionId),
  );
  const turns = new Turns(options, child.exited);
  const background = new BackgroundWork(turns);
  const record = transcribe(turns, background);
  const controls = new Map<string, (error: string | undefined) => void>();
  let promptId: string | undefined;
  let interruptWanted = false;
  let { model, effort } = options;

  const send = (message: object) => void (child.stdin.writable && child.stdin.write(jsonLine(message)));
  function interrupt(): void {
    background.noteInterrupt();
    send({ type: "control_request", request_id: randomUUID(), request: { subtype: "interrupt" } });
  }
  /** Ends the program after an exception in this driver. The turn then fails with that cause. */
  function giveUp(error: unknown): void {
    turns.failOnExit();
    child.giveUp(error);
  }
  const control = (request: object) =>
    new Promise<void>((resolve, reject) => {
      const request_id = randomUUID();
      controls.set(request_id, (error) => (error ? reject(new Error(error)) : resolve()));
      send({ type: "control_request", request_id, request });
    });

  async function answer(request_id: string, query: PermissionQuery): Promise<void> {
    const respond = (response: object) => send({ type: "control_response", response: { request_id, ...response } });
    if (query.callback_id === "read-only")
      return respond({ subtype: "success", response: await guardReadOnly(turns, request_id, query.input, options) });
    if (query.subtype === "hook_callback") return respond({ subtype: "success", response: labelSubagent(query.input) });
    if (query.subtype !== "can_use_tool")
      return respond({ subtype: "error", error: `Not supported: ${query.subtype}` });
    const response = await (query.tool_name === "AskUserQuestion" ? answerQuestions : answerPermission)(
      turns,
      request_id,
      query,
    );
    if (response) respond({ subtype: "success", response });
  }

  function receive(output: Output): void {
    switch (output.type) {
      case "control_response":
        return controls.get(output.response.request_id)?.(output.response.error);
      case "control_request":
        return void answer(output.request_id, output.request).catch(giveUp);
      case "control_cancel_request":
        return turns.withdraw(output.request_id);
      case "command_lifecycle":
        if (output.command_uuid !== promptId || output.state !== "started") return;
        background.release();
        turns.beginPrompted();
        if (interruptWanted) interrupt();
        return;
      case "system":
        // Claude Code starts a turn by itself when a background task ends.
        if (output.subtype === "init" && !turns.running) turns.beginOwn();
        return background.observe(output);
      default:
        return record(output);
    }
  }

  function receiveOrGiveUp(output: Output): void {
    try {
      receive(output);
    } catch (error) {
      giveUp(error);
    }
  }

  // Instructions and servers go over the pipe: arguments would show their secrets to every user of the machine.
  async function initialize(): Promise<void> {
    const guards =
      options.permissions === "read-only" ? [{ hookCallbackIds: ["read-only"], timeout: GUARD_SECONDS }] : [];
    const hooks = { PreToolUse: [{ matcher: OPAL_TOOLS, hookCallbackIds: ["label"] }, ...guards] };
    await control({ subtype: "initialize", appendSystemPrompt: options.instructions, hooks });
    const servers = options.mcpServers.map((server) => [server.name, serverConfig(server)]);
    if (servers.length) await control({ subtype: "mcp_set_servers", servers: Object.fromEntries(servers) });
  }

  function say(text: string, uuid: string): void {
    // This flag keeps "/clear" from running and "@file" from being read. It is set only where needed, as it also
    // makes the turn skip nested CLAUDE.md files.
    const verbatim = /^\s*\/|@/.test(text) && { client_composed: true };
    send({ type: "user", uuid, message: { role: "user", content: text }, ...verbatim });
  }

  async function choose(wanted: ModelChoice): Promise<void> {
    if (wanted.model !== model) await control({ subtype: "set_model", model: wanted.model });
    model = wanted.model;
    if (wanted.effort !== effort)
      await control({ subtype: "apply_flag_settings", settings: { effortLevel: wanted.effort ?? null } });
    effort = wanted.effort;
  }

  readJsonLines(child.stdout, MAX_LINE_BYTES, receiveOrGiveUp, child.onFault);
  await child.handshake(initialize());
  return {
    pid: child.pid,
    sessionId,
    exited: child.exited,
    close: () => child.close(),
    resumable: true,
    backgroundCommands: () => background.commands,
    prompt(text, turnId, forThisTurn) {
      const wanted = { model: forThisTurn?.model ?? options.model, effort: forThisTurn?.effort ?? options.effort };
      const outcome = turns.ask(turnId);
      const uuid = randomUUID();
      promptId = uuid;
      interruptWanted = false;
      if (wanted.model === model && wanted.effort === effort) say(text, uuid);
      else
        choose(wanted).then(
          () => say(text, uuid),
          (error) => turns.failPrompted(error),
        );
      return outcome;
    },
    // The text joins the turn at the next tool call. If there is none, the text starts a turn of its own.
    steer: async (text) => say(text, randomUUID()),
    interrupt() {
      if (turns.running) interrupt();
      else interruptWanted = true;
    },
  };
};
