import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { callBroker, haltFile, socketPath } from "@opal/client";
import { OpalError, opalHome } from "@opal/core";

/** The far end of an SSH link: joins standard input and output to this machine's broker. Its errors are read at the other end. */
export async function relay(): Promise<void> {
  const home = opalHome(process.env);
  // Refuse after `opal stop`, or the other machine's next attempt to connect would start the broker again.
  if (existsSync(haltFile(home)))
    throw new OpalError("unavailable", "Opal has been stopped there.", {
      hint: "Run `opal stop --undo` on that machine.",
    });
  const { caller } = await callBroker("who", {});
  if (caller.name !== "human") throw new OpalError("forbidden", "Only the human links machines.");
  const socket = connect(socketPath(home, "link"));
  await once(socket, "connect");
  // The newline ends whatever the login shell has printed, so that the first frame starts on its own line.
  process.stdout.write("\n");
  process.stdin.pipe(socket).pipe(process.stdout);
  await new Promise((resolve) => socket.on("error", () => {}).on("close", resolve));
  process.stdin.destroy();
}
