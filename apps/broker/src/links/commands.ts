import { readFile } from "node:fs/promises";
import { type Commands, jsonCommand, print, table } from "@opal/cli";
import { type brokerOperations, callBroker } from "@opal/client";
import { OpalError, type OutputOf } from "@opal/core";

type Links = OutputOf<typeof brokerOperations.linkList>;

async function listing({ links, hosts, refused }: Links): Promise<string> {
  const rows = [
    ...hosts.map(({ name, url = "(connects to this machine)", state, agents, waiting, roundTripMs }) => [
      name,
      url,
      roundTripMs === undefined ? state : `${state}, ${roundTripMs} ms`,
      String(agents),
      String(waiting),
    ]),
    ...links
      .filter(({ url }) => !hosts.some((host) => host.url === url))
      .map(({ url, state }) => ["-", url, state, "", ""]),
  ];
  if (!rows.length) return "No machine is linked. Link one with `opal link add ssh://HOST`.";
  const faults = [
    ...links.map(({ url, error }) => ({ name: url, error })),
    ...hosts.filter(({ url }) => !links.some((link) => link.url === url && link.error)),
    ...refused,
  ].flatMap(({ name, error }) =>
    error ? [`\n${name}: ${error.message}`, ...(error.hint ? [`hint: ${error.hint}`] : [])] : [],
  );
  return [await table(["MACHINE", "LINK", "STATE", "AGENTS", "WAITING"], rows), ...faults].join("\n");
}

const readCertificates = (path: string) =>
  readFile(path).then(
    (bytes) => new TextDecoder().decode(bytes),
    (error) => Promise.reject(new OpalError("invalid_input", `--ca: ${error.message}`)),
  );

export const linkCommands: Commands = (program) => {
  const group = program.command("link").description("Reach the agents of other machines, over SSH or NATS");

  jsonCommand(group, "add <url>", "Link ssh://[USER@]HOST[:PORT], or the fleet at nats://USER@HOST[:PORT]")
    .option("--name <name>", "SSH: what to call the machine; by default, HOST")
    .option("--command <command>", "SSH: the shell command that runs opal there, if it is not on the PATH")
    .option("--ca <file>", "NATS: the certificate of a private authority")
    .addHelpText("after", "\nThe NATS user's password is read from NATS_PASSWORD.")
    .action(async (url, { json, ca, ...options }) => {
      const secrets = {
        agentSocket: process.env.SSH_AUTH_SOCK || undefined,
        password: process.env.NATS_PASSWORD || undefined,
      };
      const added = await callBroker("linkAdd", {
        url,
        ...options,
        ...secrets,
        ca: ca && (await readCertificates(ca)),
      });
      await print({ json }, added, ({ url, hosts }) =>
        hosts.length
          ? `Linked to ${hosts.join(", ")}. \`opal who --global\` lists the agents there, as NAME@${hosts[0]}.`
          : `Connected to ${url}. No other machine is there now.`,
      );
    });

  jsonCommand(group, "list", "List the links, and the machines behind them").action(async (flags) =>
    print(flags, await callBroker("linkList", {}), listing),
  );

  jsonCommand(group, "status", "Try every link now; exits with 1 if one is down").action(async (flags) => {
    const status = await callBroker("linkList", { probe: true });
    if (status.refused.length || [...status.links, ...status.hosts].some(({ state }) => state === "down"))
      process.exitCode = 1;
    await print(flags, status, listing);
  });

  jsonCommand(group, "remove <link>", "End the link with that URL, or to the machine of that name")
    .option("--force", "give up the mail that waits for it")
    .action(async (link, { json, force }) =>
      print({ json }, await callBroker("linkRemove", { link, force }), () => "Removed."),
    );

  jsonCommand(group, "users <names...>", "Print a NATS server's settings for a fleet: a user for each machine").action(
    async (names, flags) => {
      const { fleetUsers } = await import("./nats/users.ts");
      await print(
        flags,
        fleetUsers(names),
        ({ authorization }) => `authorization ${JSON.stringify(authorization, null, 2)}`,
      );
    },
  );

  group.command("accept", { hidden: true }).action(async () => (await import("./relay.ts")).relay());
};
