import { type Command, holdChunks, type JsonFlag, jsonCommand, print } from "@opal/cli";
import { type DaemonName, isAnswering, runningDaemon, startDaemon, stopDaemon } from "@opal/client";
import type { Service } from "./serve.ts";

interface Daemon {
  name: DaemonName;
  description: string;
  load(): Promise<(home: string) => Promise<Service>>;
  /** Returns extra fields for the `status` command to print. */
  details?(): Record<string, string>;
}

/** Adds `NAME start | stop | status | serve`. */
export function addDaemonCommands(program: Command, { name, description, load, details }: Daemon): void {
  const group = program.command(name).description(description);

  async function printStatus(flags: JsonFlag): Promise<void> {
    const record = runningDaemon(name, process.env);
    const status = {
      running: Boolean(record),
      answering: record !== undefined && (await isAnswering(record, process.env)),
      pid: record?.pid ?? null,
      version: record?.version,
      url: record?.url,
      ...details?.(),
    };
    const detailLines = Object.entries(details?.() ?? {})
      .map(([field, path]) => `\n${field}: ${path}`)
      .join("");
    return print(flags, status, ({ running, answering, pid, url }) => {
      if (!running) return `The ${name} is not running.`;
      if (!answering) return `The ${name}, process ${pid}, does not answer. \`opal ${name} stop\` ends it.`;
      return `The ${name} is running${url ? ` at ${url}` : ""}, as process ${pid}.${detailLines}`;
    });
  }

  jsonCommand(group, "start", `Start the ${name} in the background; any command that needs it does so too`).action(
    async (flags) => {
      await startDaemon(name, process.env);
      await printStatus(flags);
    },
  );
  jsonCommand(group, "stop", `Stop the ${name}, and wait until it has ended`).action(async (flags) => {
    const stopped = await stopDaemon(name, process.env);
    await print(
      flags,
      { running: false, stopped },
      () => `The ${name} ${stopped ? "has stopped" : "was not running"}.`,
    );
  });
  jsonCommand(group, "status", `Say whether the ${name} is running and answering`).action(printStatus);
  group
    .command("serve")
    .description(`Run the ${name} in the foreground`)
    .action(async () => {
      holdChunks();
      const [{ serve }, start] = await Promise.all([import("./serve.ts"), load()]);
      await serve(name, start);
    });
}
