import { dirname, relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { note, print } from "@opal/cli";
import { OpalError } from "@opal/core";
import { syncSessions } from "@opal/session";
import { watch as watchFiles } from "chokidar";
import { projectOf } from "../scope.ts";
import { setting } from "../setting.ts";
import { detailLine, isNews, type SyncFlags } from "./sync.ts";

/** An agent writes a turn in many pieces. */
const SETTLE_MS = 500;

/** Syncs now, and again after every change to the agents' sessions or to which of them are open. */
export async function watch(flags: SyncFlags): Promise<void> {
  const base = await setting();
  const roots = base.formats.flatMap((format) => format.watched?.(base.env) ?? format.home(base.env));
  let changed = true;
  let wake = () => {};
  let stopped = false;
  const leadsTo = (from: string, to: string) =>
    !relative(from, to).startsWith(`..${sep}`) && relative(from, to) !== "..";
  // Watch the parent folders, since an agent makes its home only when it is first used.
  const watcher = watchFiles([...new Set(base.formats.map((format) => dirname(format.home(base.env))))], {
    ignoreInitial: true,
    ignored: (path) => !roots.some((root) => leadsTo(root, path) || leadsTo(path, root)),
  });
  watcher.on("error", (error) => note(`warning: ${OpalError.from(error).message}`));
  watcher.on("all", () => {
    changed = true;
    wake();
  });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      stopped = true;
      wake();
    });
  }

  try {
    await new Promise<void>((ready) => watcher.once("ready", ready));
    if (!flags.json) note("Watching for changes. Ctrl-C stops.");
    let told = new Set<string>();
    while (!stopped) {
      changed = false;
      const { details } = await syncSessions({ ...base, ...flags, project: projectOf(flags) });
      const news = details.filter(isNews);
      for (const detail of news) if (!told.has(detailLine(detail))) await print(flags, detail, detailLine);
      // A session that is skipped or fails does so in every sync, so it is reported only the first time.
      told = new Set(news.filter(({ status }) => status === "skipped" || status === "failed").map(detailLine));
      if (!changed && !stopped) await new Promise<void>((resolve) => (wake = resolve));
      if (!stopped) await sleep(SETTLE_MS);
    }
  } finally {
    await watcher.close();
  }
}
