import type { RequestedCall, Turns } from "@opal/agent-client/for-vendors";
import { type ApprovalScope, RpcError, type RpcPeer, type ToolCall } from "@opal/core";
import { split } from "shlex";
import type { Access } from "./access.ts";
import { fileChanges } from "./file-changes.ts";
import { UNCOVERED_PART } from "./no-sandbox.ts";
import type { Item, Notification, ServerRequest } from "./protocol.ts";
import { toolCall } from "./transcript.ts";

type ParamsOf<Method> = Extract<ServerRequest, { method: Method }>["params"];
type CommandRequest = ParamsOf<"item/commandExecution/requestApproval">;

/** The model can name any program as its shell, so only a shell in one of the system's folders goes without saying. */
const SYSTEM_SHELL = /^(\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/(ba|z|da)?sh$/;

/** The command as the model wrote it, without the `bash -c` that Codex puts around it. */
function scriptOf(command: string): string {
  try {
    const [shell = "", flag = "", script, ...more] = split(command);
    if (!SYSTEM_SHELL.test(shell) || !/^-l?c$/.test(flag) || script === undefined || more.length) return command;
    return script.startsWith(UNCOVERED_PART) ? script.slice(UNCOVERED_PART.length) : script;
  } catch {
    return command;
  }
}

/** An approval can grant more than the command, and its title must say so. */
function commandCall(request: CommandRequest): RequestedCall {
  const { itemId: callId, kind, command, cwd, reason, networkApprovalContext, additionalPermissions } = request;
  const grants = [
    networkApprovalContext && `Connect to ${networkApprovalContext.host}`,
    additionalPermissions && "Widen the sandbox",
    kind === "writeStdin" && "Send input to a running command",
  ].filter(Boolean);
  const script = command ? scriptOf(command) : undefined;
  const canBeRule = Boolean(request.proposedExecpolicyAmendment?.length) && !grants.length;
  return {
    callId,
    kind: "execute",
    name: "exec_command",
    title: [...grants, script ?? reason ?? "Run a command"].join(": "),
    input: { command, cwd, reason, ...(additionalPermissions && { permissions: additionalPermissions }) },
    ...(script && { command: script }),
    scopes: kind === "writeStdin" ? [] : canBeRule ? ["session", "always"] : ["session"],
  };
}

/** Answers Codex's requests, each of which has a shape of its own. They come from the threads of subagents too. */
export class Requests {
  /** Set before the thread opens. */
  access: Pick<Access, "needsNoAsking" | "ignoresRemembered"> = {};
  readonly #peer: RpcPeer;
  readonly #turns: Turns;
  /** The patches and MCP calls under way. A request names its item, and says little else about it. */
  readonly #openItems = new Map<string, { item: Item; threadId?: string }>();

  constructor(peer: RpcPeer, turns: Turns) {
    this.#peer = peer;
    this.#turns = turns;
  }

  /** Takes note of a notification from any thread. */
  record({ method, params }: Notification): void {
    if (method === "serverRequest/resolved") this.#turns.withdraw(params.requestId);
    if (method === "item/started" && (params.item.type === "fileChange" || params.item.type === "mcpToolCall"))
      this.#openItems.set(params.item.id, params);
    if (method === "item/completed") this.#openItems.delete(params.item.id);
    if (method !== "turn/completed") return;
    for (const [id, { threadId }] of this.#openItems) if (threadId === params.threadId) this.#openItems.delete(id);
  }

  async reply({ method, params }: ServerRequest, key: unknown): Promise<object> {
    const permit = (call: RequestedCall) => this.#permit(key, params.threadId, call);
    switch (method) {
      case "item/tool/requestUserInput": {
        const given = await this.#turns.inquire(
          key,
          params.questions.map(({ question, options }) => ({ text: question, options: options ?? [] })),
        );
        const answers = Array.isArray(given)
          ? params.questions.map(({ id }, index) => [id, { answers: [given[index]] }])
          : [];
        return { answers: Object.fromEntries(answers) };
      }
      case "item/commandExecution/requestApproval": {
        const always = { acceptWithExecpolicyAmendment: { execpolicy_amendment: params.proposedExecpolicyAmendment } };
        const decisions = { denied: "decline", once: "accept", session: "acceptForSession", always };
        return { decision: decisions[await permit(commandCall(params))] };
      }
      case "item/fileChange/requestApproval": {
        const granted = await permit(this.#patchCall(params));
        return { decision: granted === "denied" ? "decline" : granted === "once" ? "accept" : "acceptForSession" };
      }
      case "item/permissions/requestApproval": {
        const { itemId: callId, reason, permissions: input } = params;
        const title = reason ?? "Widen the sandbox";
        const granted = await permit({
          callId,
          kind: "other",
          name: "request_permissions",
          title,
          input,
          scopes: ["session"],
        });
        return { permissions: granted === "denied" ? {} : input, scope: granted === "session" ? "session" : "turn" };
      }
      case "mcpServer/elicitation/request": {
        // Any other elicitation is a server's form, and no user is present to fill it in.
        if (params._meta?.codex_approval_kind !== "mcp_tool_call") return { action: "decline" };
        const granted = await permit(this.#mcpCall(params));
        if (granted === "denied") return { action: "decline" };
        return { action: "accept", content: {}, ...(granted !== "once" && { _meta: { persist: granted } }) };
      }
      default:
        throw RpcError.unknownMethod(method);
    }
  }

  #patchCall({ itemId, grantRoot }: ParamsOf<"item/fileChange/requestApproval">): RequestedCall {
    const item = this.#openItems.get(itemId)?.item;
    const unknown: ToolCall = { callId: itemId, kind: "edit", name: "apply_patch", title: "Change files" };
    const call = (item && toolCall(item)) ?? unknown;
    return {
      ...call,
      title: grantRoot ? `Write anywhere in ${grantRoot} from now on: ${call.title}` : call.title,
      ...(item?.type === "fileChange" && { changes: item.changes.flatMap(fileChanges) }),
      scopes: ["session"],
    };
  }

  #mcpCall({ serverName, message, threadId, _meta }: ParamsOf<"mcpServer/elicitation/request">): RequestedCall {
    const open = [...this.#openItems.values()].findLast(
      (each) => each.threadId === threadId && each.item.type === "mcpToolCall" && each.item.server === serverName,
    );
    const offered = [_meta?.persist].flat();
    return {
      callId: "",
      kind: "mcp",
      name: `mcp__${serverName}`,
      ...(open && toolCall(open.item)),
      title: message,
      scopes: (["session", "always"] as const).filter((scope) => offered.includes(scope)),
    };
  }

  async #permit(key: unknown, threadId: string | undefined, call: RequestedCall) {
    const { needsNoAsking, ignoresRemembered } = this.access;
    const unasked = needsNoAsking?.(call);
    // Without a promise to wait for, the request is registered at once, so that no withdrawal can precede it.
    if (unasked && (await unasked)) return "once";
    const scopes: ApprovalScope[] = call.scopes?.filter((scope) => scope !== "always" || !ignoresRemembered) ?? [];
    const { decision, scope, reason } = await this.#turns.permit(key, { ...call, scopes });
    if (decision === "allow") return scope && scopes.includes(scope) ? scope : "once";
    if (reason) await this.#explainDenial(threadId, call, reason);
    return "denied";
  }

  /** A denial has no field for a reason. An injected message follows the call's result, and unlike steering cuts nothing short. */
  async #explainDenial(threadId: string | undefined, { title }: RequestedCall, reason: string): Promise<void> {
    const text = `I denied this request: ${title}\nMy reason: ${reason}`;
    const items = [{ type: "message", role: "user", content: [{ type: "input_text", text }] }];
    // Codex refuses if the thread has just been closed, and then there is no model left to tell.
    await this.#peer.request("thread/inject_items", { threadId, items }).catch(() => {});
  }
}
