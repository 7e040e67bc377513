import { type Command, jsonCommand, Option, print } from "@opal/cli";
import type { BridgeClient } from "@opal/client";
import { OpalError } from "@opal/core";
import { gatherEvidence } from "@opal/vendors";
import { connect } from "./connect.ts";

const APPROVALS = { once: "Allowed.", session: "Allowed for this session.", always: "Allowed from now on." };

async function onlyOpenRequest(bridge: BridgeClient, agent: string, kind: "permission" | "question"): Promise<string> {
  const [request, other] = (await bridge.call("getAgent", { agent })).openRequests.filter((each) => each.kind === kind);
  if (!request) throw new OpalError("not_found", `${agent} has no ${kind} request open.`);
  if (!other) return request.requestId;
  throw new OpalError("ambiguous", `${agent} has several open requests.`, {
    hint: `Name one; \`opal agent status ${agent}\` shows them.`,
  });
}

function isUnderAgent(): boolean {
  try {
    return gatherEvidence(process.env).underAgent;
  } catch {
    // The working folder may be gone, which must not keep every other command from being set up.
    return true;
  }
}

export function addRequestCommands(group: Command): void {
  // Hide `approve` from agents, so that the help and the spelling suggestions do not teach them to approve requests.
  const hidden = isUnderAgent();
  group
    .command("approve <agent> [request]", { hidden })
    .description("Allow what an agent waits for; name the request if there are several")
    .option("--json", "print the result as one JSON value")
    .addOption(new Option("--session", "allow such calls until the agent's program ends").conflicts(["always", "deny"]))
    .addOption(new Option("--always", "allow such calls from now on, in the vendor's own settings").conflicts("deny"))
    .option("--deny", "refuse it instead")
    .option("--reason <text>", "with --deny, tell the agent why")
    .action(async (agent, request: string | undefined, flags) => {
      if (flags.reason !== undefined && !flags.deny)
        throw new OpalError("invalid_usage", "--reason explains a denial, so it needs --deny.");
      const scope = flags.always ? "always" : flags.session ? "session" : undefined;
      const bridge = await connect();
      const requestId = request ?? (await onlyOpenRequest(bridge, agent, "permission"));
      const result = await bridge.call("answerPermission", {
        agent,
        requestId,
        decision: flags.deny ? "deny" : "allow",
        scope,
        reason: flags.reason,
      });
      await print(flags, result, () => (flags.deny ? "Denied." : APPROVALS[scope ?? "once"]));
    });

  jsonCommand(
    group,
    "answer <agent> [answers...]",
    "Answer an agent's questions, one argument each; with none, decline",
  )
    .option("--request <id>", "which request, if there are several")
    .action(async (agent, answers: string[], flags) => {
      const bridge = await connect();
      const requestId = flags.request ?? (await onlyOpenRequest(bridge, agent, "question"));
      await print(flags, await bridge.call("answerQuestion", { agent, requestId, answers }), () =>
        answers.length ? "Answered." : "Declined.",
      );
    });
}
