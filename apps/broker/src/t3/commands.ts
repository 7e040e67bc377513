import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Commands, jsonCommand, print } from "@opal/cli";
import { callBroker } from "@opal/client";
import { expandHome, OpalError } from "@opal/core";
import { findProgram } from "@opal/vendors";
import { type T3Status, t3Status } from "./status.ts";

function describe({ installed, home, connected, conversations, pending, others, problem }: T3Status): string {
  if (!installed) return "T3 Code is not joined. Start it, then run `opal t3 install`.";
  return [
    connected && `Connected to T3 Code ${connected.version} at ${connected.origin}, with its data in ${home}.`,
    problem && [problem.message, problem.hint].join(" ").trim(),
    `Conversations present: ${conversations}. With mail under way: ${pending}.`,
    ...others.map(
      ({ pid, origin }) => `A second T3 Code runs on the same data, as process ${pid} at ${origin}. Quit one of them.`,
    ),
  ]
    .filter(Boolean)
    .join("\n");
}

function programOf(home: string): string {
  // T3's own copy has the server's version. One of another version may write its token to another database.
  const own = join(home, "bin", "t3");
  const program = existsSync(own) ? own : findProgram("t3", process.env);
  if (program) return program;
  throw new OpalError("provider_missing", `T3 Code's command is neither at ${own} nor on the PATH.`, {
    hint: "Install `t3` in the version of your T3 Code, or name it with --program.",
  });
}

export const t3Commands: Commands = (program) => {
  const t3 = program.command("t3").description("Let T3 Code's conversations join as agents");

  jsonCommand(t3, "install", "Join the running T3 Code, now and whenever the broker runs")
    .option("--home <folder>", "T3's data folder; default: $T3CODE_HOME, or ~/.t3")
    .option("--program <file>", "T3's command; default: bin/t3 in that folder, or t3 on the PATH")
    .action(async (flags) => {
      // T3 itself trims and expands the variable.
      const home = resolve(expandHome(flags.home ?? (process.env.T3CODE_HOME?.trim() || "~/.t3"), process.env));
      const input = { home, program: resolve(flags.program ?? programOf(home)) };
      await print(flags, await callBroker("t3Install", input), describe);
    });

  jsonCommand(t3, "status", "Say whether it is joined, and what is wrong if anything is").action(async (flags) =>
    print(flags, await t3Status(process.env), describe),
  );

  jsonCommand(t3, "remove", "Retire its agents and revoke Opal's token").action(async (flags) =>
    print(flags, await callBroker("t3Remove", {}), ({ removed, warning }) =>
      removed ? `T3 Code is no longer joined. ${warning ?? "Opal's token is revoked."}` : "T3 Code was not joined.",
    ),
  );
};
