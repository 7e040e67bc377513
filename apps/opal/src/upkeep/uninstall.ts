import { existsSync, lstatSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSettingsPlanner } from "@opal/agent-client";
import { type JsonFlag, print } from "@opal/cli";
import {
  type Assignment,
  callBroker,
  haltFile,
  requireHuman,
  runningDaemon,
  socketPath,
  uninstalledFile,
} from "@opal/client";
import { type Env, opalHome } from "@opal/core";
import { readBroker } from "@opal/store";
import { loadSessionHooks } from "@opal/translator";
import { setupFor } from "../setup/installation.ts";
import { halt } from "../stop.ts";
import { measure, pathsIn } from "./disk.ts";
import { type Holding, survey } from "./survey.ts";
import { type Item, Tally } from "./tally.ts";
import { removeWorktree, workIn } from "./worktrees.ts";

const TITLES: Partial<Record<Item["kind"], string>> = { settings: "Opal's entries in", data: "Opal's data in" };

/** Removes Opal's entries from each agent's settings separately, so that one broken file does not block the others. */
async function undoSettings(tally: Tally, env: Env): Promise<void> {
  const [{ planUndo }, sessionHooksFor] = [await loadSettingsPlanner(), await loadSessionHooks()];
  const installedAt = (name: string) => measure(join(opalHome(env), "settings-backups", name)).changedAt;
  // Undo the later installation first, so that each undo finds the exact text that it wrote and can restore the
  // original bytes.
  const setupIsLater = installedAt("setup") >= installedAt("session");
  const { agents: hooked } = await sessionHooksFor({ undo: true }, env);
  for (const { agent, title, skill } of (await setupFor(env, { undo: true })).targets) {
    await tally.attempt("settings", `Opal's entries for ${title}`, async () => {
      const options = { undo: true, target: agent };
      const setup = await setupFor(env, options);
      const sessionHooks = hooked.includes(agent) ? [await sessionHooksFor(options, env)] : [];
      for (const installation of setupIsLater ? [setup, ...sessionHooks] : [...sessionHooks, setup]) {
        const plan = planUndo(installation, env);
        if (!tally.dryRun) plan.apply();
        for (const { path } of plan.changes) await tally.remove("settings", path, () => {});
      }
      if (!tally.dryRun) setup.tidy();
      if (existsSync(skill) && !tally.removed.some(({ name }) => name === skill))
        tally.keep("file", skill, "you have edited it");
    });
  }
}

/** Removes the links to other machines. The broker is started only if there is a link to remove. */
async function endLinks(tally: Tally, env: Env): Promise<void> {
  const links = readBroker(opalHome(env), ({ hosts }) => [
    ...hosts.links().map(({ url }) => url),
    ...hosts.list().flatMap(({ name, url }) => (url ? [] : name)),
  ]);
  if (!links?.length) return;
  const start = !tally.dryRun;
  const { hosts } = start || runningDaemon("broker", env) ? await callBroker("linkList", {}, { start }) : { hosts: [] };
  for (const link of links) await tally.remove("link", link, () => callBroker("linkRemove", { link, force: true }));
  for (const { name } of hosts.filter(({ state }) => state === "down"))
    tally.keep("link", name, "it could not be told: run `opal link remove` there too");
}

async function leaveT3(tally: Tally): Promise<void> {
  const { warning } = await callBroker("t3Remove", {});
  if (warning) tally.keep("t3", "Opal's token in T3 Code", warning);
}

function listBranches(tally: Tally, home: string): void {
  for (const { changes, cwd } of readBroker<Assignment, Assignment[]>(home, ({ tasks }) => tasks.latest(undefined)) ??
    [])
    for (const name of [changes?.branch, ...(changes?.elsewhere ?? []).map(({ ref }) => ref)])
      if (name && name !== "stash") tally.keep("branch", name, `a branch with a task's work, in ${cwd}`);
}

async function clearWorktrees(tally: Tally, home: string): Promise<void> {
  for (const { path } of survey(home).filter(({ kind }) => kind === "worktree")) {
    const reason = (await workIn(path)) ?? (tally.dryRun ? undefined : await removeWorktree(path));
    if (reason) tally.keep("worktree", path, reason);
    else await tally.remove("worktree", path, () => {});
  }
}

async function purgeHome(tally: Tally, home: string): Promise<void> {
  const settingsRemain = tally.remaining.some(({ kind }) => kind === "settings");
  function reasonToKeep({ kind, path }: Holding): string | undefined {
    if (kind === "workspace" && pathsIn(path).length) return "agents have worked there";
    if (kind === "backup" && settingsRemain) return "the settings that could not be undone are restored from it";
    return kind === "foreign" ? "Opal did not write it" : undefined;
  }
  const holdings = survey(home).filter(({ kind }) => kind !== "worktree");
  const own = holdings.filter((holding) => {
    const reason = reasonToKeep(holding);
    if (reason) tally.keep("file", holding.path, reason);
    return !reason;
  });
  await tally.remove("data", home, () => {
    for (const name of ["broker", "link"] as const) rmSync(socketPath(home, name), { force: true });
    for (const { kind, path } of own)
      if (kind !== "folder" || !pathsIn(path).length) rmSync(path, { recursive: true, force: true });
    if (!pathsIn(home).length && lstatSync(home).isDirectory()) rmdirSync(home);
  });
}

export async function uninstall(flags: JsonFlag & { dryRun?: boolean; purge?: boolean }): Promise<void> {
  const { env } = process;
  const home = opalHome(env);
  const { dryRun = false, purge = false } = flags;
  // A dry run changes nothing, and must not start the broker to ask who is calling.
  if (!dryRun) await requireHuman(env, "An agent may not uninstall Opal.");
  const tally = new Tally(dryRun);
  const running = (["bridge", "broker"] as const).filter((name) => runningDaemon(name, env));
  const silenceHooks = () => !dryRun && existsSync(home) && writeFileSync(uninstalledFile(home), "", { mode: 0o600 });
  await undoSettings(tally, env);
  if (existsSync(home)) {
    // Silence the hooks first, because those of a session that is still open would start the broker again.
    silenceHooks();
    await tally.attempt("link", "any links", () => endLinks(tally, env));
    if (existsSync(join(home, "t3.json"))) await tally.remove("t3", "T3 Code", () => leaveT3(tally));
    if (!dryRun) await halt(env).finally(() => rmSync(haltFile(home), { force: true }));
    for (const name of running) await tally.remove("daemon", name, () => {});
    // List the branches after the halt, because halting saves the work of running tasks on their branches.
    await tally.attempt("branch", "any tasks' branches", () => listBranches(tally, home));
    await clearWorktrees(tally, home);
    if (purge) await purgeHome(tally, home);
    else tally.keep("data", home, "messages, tasks, managed homes and runtimes; --purge deletes them");
    silenceHooks();
  }
  tally.keep("package", "opal-agents", "`npm uninstall -g opal-agents` removes the command");

  const { removed, remaining, failed } = tally;
  if (failed) process.exitCode = 1;
  await print(flags, { dryRun, removed, remaining }, () =>
    [
      ...(removed.length ? [dryRun ? "Would be removed:" : "Removed:"] : []),
      ...removed.map(({ kind, name }) => `  ${TITLES[kind] ?? kind}: ${name}`),
      dryRun ? "Nothing was changed. What would remain:" : "What remains, beside your agents' own sessions:",
      ...remaining.map(({ name, reason }) => `  ${name}: ${reason}`),
    ].join("\n"),
  );
}
