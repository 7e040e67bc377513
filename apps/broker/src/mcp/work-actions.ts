import { OpalError } from "@opal/core";
import type { Action } from "@opal/mcp-kit";
import { z } from "zod";
import { hostEvidence } from "./action.ts";

type Views = typeof import("../work/views.ts");
type Caller = Parameters<Views["diffForAgent"]>[2];

/** An action that runs git in the MCP server itself. The broker only says which tasks the caller may see. */
function viewAction<Input extends z.ZodObject>(
  input: Input,
  show: (views: Views, input: z.output<Input>, caller: Caller) => Promise<unknown>,
): Action {
  return {
    input,
    async run({ subagent, ...fields }, { meta, signal }) {
      const parsed = input.safeParse(fields);
      if (!parsed.success) throw new OpalError("invalid_input", z.prettifyError(parsed.error));
      const evidence = { ...(await hostEvidence(meta)), subagent: subagent ? String(subagent) : undefined };
      return show(await import("../work/views.ts"), parsed.data, { signal, evidence, mcpServer: true });
    },
  };
}

export const workActions = {
  diff: viewAction(z.strictObject({ taskId: z.string(), path: z.string().optional() }), (views, input, caller) =>
    views.diffForAgent(input.taskId, input.path, caller),
  ),
  compare: viewAction(z.strictObject({ taskId: z.string().optional() }), (views, { taskId }, caller) =>
    views.compareTasks(taskId ? [taskId] : [], caller),
  ),
};
