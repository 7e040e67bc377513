import type { Turns } from "@opal/agent-client/for-vendors";
import { RpcError, type ToolCall } from "@opal/core";
import type { ServerRequest } from "./protocol.ts";

type CommandRequest = Extract<ServerRequest, { method: "item/commandExecution/requestApproval" }>["params"];

/** An approval can grant more than the command, and its title must say so. */
function commandCall(request: CommandRequest): ToolCall {
  const { itemId: callId, kind, command, cwd, reason, networkApprovalContext, additionalPermissions } = request;
  const title = [
    networkApprovalContext && `Connect to ${networkApprovalContext.host}`,
    additionalPermissions && "Widen the sandbox",
    kind === "writeStdin" && "Send input to a running command",
    command ?? reason ?? "Run a command",
  ];
  const input = { command, cwd, reason, ...(additionalPermissions && { permissions: additionalPermissions }) };
  return { callId, kind: "execute", name: "exec_command", title: title.filter(Boolean).join(": "), input };
}

/** Answers one of Codex's requests, each of which has a shape of its own. */
export async function reply(
  { method, params }: ServerRequest,
  key: unknown,
  turns: Turns,
  openCalls: ReadonlyMap<string, ToolCall>,
): Promise<object> {
  const permit = async (call: ToolCall) => (await turns.permit(key, call)).decision === "allow";
  switch (method) {
    case "item/tool/requestUserInput": {
      const given = await turns.inquire(
        key,
        params.questions.map(({ question, options }) => ({ text: question, options: options ?? [] })),
      );
      const answers = Array.isArray(given)
        ? params.questions.map(({ id }, index) => [id, { answers: [given[index]] }])
        : [];
      return { answers: Object.fromEntries(answers) };
    }
    case "item/commandExecution/requestApproval": {
      return { decision: (await permit(commandCall(params))) ? "accept" : "decline" };
    }
    case "item/fileChange/requestApproval": {
      // The request holds no diff; the item does.
      const call = openCalls.get(params.itemId) ?? {
        callId: params.itemId,
        kind: "edit",
        name: "apply_patch",
        title: "Change files",
      };
      const title = params.grantRoot ? `Write anywhere in ${params.grantRoot} from now on: ${call.title}` : call.title;
      return { decision: (await permit({ ...call, title })) ? "accept" : "decline" };
    }
    case "item/permissions/requestApproval": {
      const { itemId: callId, reason, permissions } = params;
      const title = reason ?? "Widen the sandbox";
      const allowed = await permit({ callId, kind: "other", name: "request_permissions", title, input: permissions });
      return { permissions: allowed ? permissions : {}, scope: "turn" };
    }
    case "mcpServer/elicitation/request": {
      // Any other elicitation is a server's form, and no user is present to fill it in.
      if (params._meta?.codex_approval_kind !== "mcp_tool_call") return { action: "decline" };
      const prefix = `mcp__${params.serverName}`;
      const call = [...openCalls.values()].findLast(({ name }) => name.startsWith(`${prefix}__`));
      const allowed = await permit({ callId: "", kind: "mcp", name: prefix, ...call, title: params.message });
      return allowed ? { action: "accept", content: {} } : { action: "decline" };
    }
    default:
      throw RpcError.unknownMethod(method);
  }
}
