import { type Commands, jsonCommand, print, table, wholeNumber } from "@opal/cli";
import { type brokerOperations, callBroker } from "@opal/client";
import { type OutputOf, quoted } from "@opal/core";

function excerpt({ agent, entries, missed, next, more }: OutputOf<typeof brokerOperations.journal>): string {
  const lines = [
    ...(missed ? [`${missed} entries are no longer available.`] : []),
    ...entries.map(({ seq, at, type, text }) => `${seq}  ${at}  ${type}${text && `\n${quoted(text)}`}`),
    ...(more ? [`More follow: opal journal ${agent.name} --after ${next}`] : []),
  ];
  return lines.join("\n") || "No entries.";
}

function listing({ subscriptions }: OutputOf<typeof brokerOperations.subscriptionList>) {
  if (!subscriptions.length) return "No subscriptions.";
  return table(
    ["ID", "SUBSCRIBER", "EVENTS", "AGENT", "PATH", "UNTIL"],
    subscriptions.map(({ id, subscriber, events, agent, path = "", once, expiresAt }) => [
      id,
      subscriber.name,
      events.join(", "),
      agent?.name ?? "",
      path,
      once ? `${expiresAt}, once` : expiresAt,
    ]),
  );
}

export const observationCommands: Commands = (program) => {
  jsonCommand(program, "journal <agent>", "Show what an agent has done: its turns, permission requests and edits")
    .option("--after <seq>", "read on from this entry, instead of showing the latest", wholeNumber)
    .option("--limit <count>", "50 by default, 200 at most", wholeNumber)
    .action(async (agent, { json, ...page }) =>
      print({ json }, await callBroker("journal", { agent, ...page }), excerpt),
    );

  const observe = program.command("observe").description("Be told of what other agents do");
  jsonCommand(
    observe,
    "subscribe <events...>",
    "Watch for turn_ended, permission_requested, file_written, file_collision",
  )
    .option("--agent <agent>", "only this agent; by default all of your project")
    .option("--path <pattern>", "only these files; * matches anything")
    .option("--once", "end at the first event")
    .option("--ttl <seconds>", "how long it lasts: an hour by default, 7 days at most", wholeNumber)
    .option("--id <id>", "your own id for this call; calling again with it subscribes once")
    .action(async (events, { json, ttl, ...filters }) =>
      print(
        { json },
        await callBroker("subscribe", { events, ...filters, ttlSeconds: ttl }),
        ({ id, expiresAt }) => `Subscribed as ${id}, until ${expiresAt}. Notices come as mail.`,
      ),
    );
  jsonCommand(observe, "list", "List your subscriptions; for the human, everyone's").action(async (flags) =>
    print(flags, await callBroker("subscriptionList", {}), listing),
  );
  jsonCommand(observe, "unsubscribe <id>", "End a subscription").action(async (subscriptionId, flags) =>
    print(flags, await callBroker("unsubscribe", { subscriptionId }), () => "Unsubscribed."),
  );
};
