import { type Commands, jsonCommand, print } from "@opal/cli";
import { callBroker } from "@opal/client";
import { quote } from "shlex";
import { describeTask } from "../tasks/results.ts";
import { readDossier } from "./dossier-file.ts";

const FIELDS = `
A dossier is a JSON object, from the file or from standard input, that comes to at most 16 KiB:
  objective, summary                  texts, required
  decisions, questions, limitations   lists of texts
  results                             a list of {text, evidence}
  nextStep                            a text
  references                          a list of {kind, target, label}`;

export const handoffCommands: Commands = (program) => {
  const group = program
    .command("handoff")
    .description("Hand work over to another agent, with a dossier")
    .addHelpText("afterAll", FIELDS);

  jsonCommand(group, "preview [file]", "Validate a dossier, and show it as its recipient would get it").action(
    async (file, flags) => {
      await print(flags, await callBroker("handoffPreview", { dossier: await readDossier(file) }), ({ text }) => text);
    },
  );

  jsonCommand(group, "accept <id>", "Go on with a handoff's conversation, in a new agent of your own vendor").action(
    async (messageId, flags) => {
      await print(flags, await callBroker("handoffAccept", { messageId }), ({ task, snapshot, provider }) =>
        task ? describeTask(task) : `Go on with it: opal resume ${quote(snapshot)} --in ${provider}`,
      );
    },
  );

  jsonCommand(group, "send [file]", "Send a dossier")
    .requiredOption("--to <agent>", "the recipient's name, UUID, or a unique prefix")
    .option("--with-session", "add a snapshot of your conversation")
    .option("--reason <text>", "why an agent writes to another project")
    .option("--id <id>", "your own id for the message; sending again with it delivers nothing twice")
    .action(async (file, { json, ...input }) => {
      const sent = await callBroker("handoffSend", { ...input, dossier: await readDossier(file) });
      await print({ json }, sent, ({ to, id, note }) => [`Sent to ${to.name} as ${id}.`, note ?? []].flat().join(" "));
    });
};
