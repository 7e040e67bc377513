import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type JsonFlag, note, print } from "@opal/cli";
import open from "open";
import { type HostedWidget, hostOnLoopback } from "./server.ts";

export interface BrowserFlags extends JsonFlag {
  port?: number;
  open: boolean;
}

/** Hosts a widget and opens the browser on it. Resolves once the user has ended the command. */
export async function showInBrowser(hosted: HostedWidget, flags: BrowserFlags): Promise<void> {
  const { url, close } = await hostOnLoopback(hosted, flags.port);
  const ended = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
  const folder = flags.open && mkdtempSync(join(tmpdir(), "opal-"));
  await print(flags, { url }, () => `${hosted.title} is at ${url}\nCtrl-C ends it.`);
  if (folder) {
    // The browser opens a private file that redirects, because other users could read the token on its command line.
    writeFileSync(join(folder, "open.html"), `<meta http-equiv="refresh" content="0; url=${url}">`);
    await open(join(folder, "open.html")).catch(() => note("No browser could be opened. Open that address yourself."));
  }
  await ended;
  if (folder) rmSync(folder, { recursive: true, force: true });
  await close();
}
