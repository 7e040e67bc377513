import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { processesWith } from "@opal/platform";
import { openTerminal, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const UNHOOKED = { env: { OPAL_NO_SESSION_HOOK: "1" } };

const sessionsOf = async (world, agent) => (await world.json(["session", "list", "--agent", agent])).sessions;
const quiet = (world) => expect.poll(() => processesWith("HOME", world.home)).toEqual([]);
const codexTurn = (world, id, prompt, options?) =>
  world.run(["codex", "exec", "resume", "--skip-git-repo-check", id, prompt], options);

async function saidIn(world, agent) {
  const [session] = await sessionsOf(world, agent);
  const { entries } = session ? await world.json(["session", "show", session.path]) : { entries: [] };
  return entries.filter(({ type }) => type === "assistant").map(({ text }) => text);
}

async function terminal(world, command) {
  const screen = await openTerminal(world, command);
  const shows = (text) => expect.poll(screen.text).toMatch(text);
  return {
    shows,
    async enter(text) {
      await screen.type(text);
      await shows(text);
      // A key that follows others closely is taken for part of a paste; End says that it is not.
      await screen.keys("End", "Enter");
    },
  };
}

test("a conversation follows its user between the real Claude Code and Codex", async ({ world, need }) => {
  need("tmux");
  const config = join(world.home, ".codex/config.toml");
  const notified = join(world.home, "notified");
  const notify = ["sh", "-c", 'printf %s "$2" > "$1"', "mine", notified];
  writeFileSync(config, `notify = ${JSON.stringify(notify)}\n${readFileSync(config, "utf8")}`);
  expect(await world.json(["session", "install-hook"])).toMatchObject({ agents: ["claude", "codex"] });
  // Not steps: the terminal UI also asks for a title.
  world.models.claude.fallback = ({ prompt }) => [say(prompt.includes("Again") ? "Third answer" : "First answer")];
  world.models.codex.script([say("Second answer")]);

  const claude = await terminal(world, ["claude", "--permission-mode", "manual"]);
  await claude.shows("❯");
  await claude.enter("Begin here");
  await expect.poll(() => saidIn(world, "codex")).toEqual(["First answer"]);

  const [[original], [twin]] = [await sessionsOf(world, "claude"), await sessionsOf(world, "codex")];
  await codexTurn(world, twin.sessionId, `It's "$mine"`);
  await expect.poll(() => JSON.parse(readFileSync(notified, "utf8"))["input-messages"].at(-1)).toBe(`It's "$mine"`);
  expect(await saidIn(world, "claude")).toEqual(["First answer"]);
  await claude.enter("/exit");
  await quiet(world);
  expect(await saidIn(world, "claude")).toEqual(["First answer", "Second answer"]);

  await world.run(["claude", "-p", "Again", "--resume", original.sessionId]);
  await quiet(world);
  world.models.codex.script([say("Fourth answer")]);
  await codexTurn(world, twin.sessionId, "Once more");
  await quiet(world);
  const all = ["First answer", "Second answer", "Third answer", "Fourth answer"];
  expect([await saidIn(world, "claude"), await saidIn(world, "codex")]).toEqual([all, all]);
  expect((await world.json(["session", "list"])).sessions).toHaveLength(2);

  await codexTurn(world, twin.sessionId, "Unseen", UNHOOKED);
  const reopened = await terminal(world, ["claude", "--resume", original.sessionId]);
  await reopened.shows(`quit and run: opal resume ${twin.sessionId} --in claude`);
  expect(existsSync(join(world.env.OPAL_HOME, "session-hook.log"))).toBe(false);
});

test("the real Codex trusts the hooks, also in a linked home: it is caught up on quitting, and told on reopening", async ({
  world,
  need,
}) => {
  need("tmux");
  renameSync(join(world.home, ".codex"), join(world.home, "dotfiles"));
  symlinkSync("dotfiles", join(world.home, ".codex"));
  const { stdout } = await world.run(["claude", "-p", "Begin", "--output-format", "json"]);
  const original = JSON.parse(stdout).session_id;
  const twin = await world.json(["session", "translate", original, "--to", "codex"]);
  await world.json(["session", "install-hook"]);
  const open = async () => {
    const codex = await terminal(world, ["codex", "resume", "--model", "scripted", twin.sessionId]);
    await codex.shows(/Begin[\s\S]*OK[\s\S]*scripted/);
    return codex;
  };

  const idle = await open();
  world.models.claude.script([say("Meanwhile")]);
  await world.run(["claude", "-p", "Go on", "--resume", original], UNHOOKED);
  await idle.enter("/quit");
  await quiet(world);
  expect(await saidIn(world, "codex")).toEqual(["OK", "Meanwhile"]);

  await world.run(["claude", "-p", "Unseen", "--resume", original], UNHOOKED);
  const codex = await open();
  await codex.enter("Where were we");
  await codex.shows(`quit and run: opal resume ${original} --in codex`);
  expect(JSON.stringify(world.models.codex.requests)).not.toContain("opal resume");
});

test("headless runs and smoke checks get no twins", async ({ world }) => {
  await world.json(["session", "install-hook"]);
  const { stdout } = await world.run(["claude", "-p", "Alone", "--output-format", "json"]);
  await world.run(["codex", "exec", "--skip-git-repo-check", "Alone"]);
  expect(await world.json(["session", "smoke", JSON.parse(stdout).session_id])).toMatchObject({ answer: "OK" });
  await quiet(world);
  expect((await world.json(["session", "list"])).sessions).toMatchObject([
    { agent: "codex", headless: true },
    { agent: "claude", headless: true },
  ]);
});

test("an answer that reaches the transcript after the hook has fired is in the twin", async ({ world }) => {
  world.configure();
  const path = join(world.home, ".claude/projects/p/0198c0de-0000-7000-8000-000000000001.jsonl");
  const row = (type, uuid, parentUuid, content) =>
    `${JSON.stringify({ type, uuid, parentUuid, cwd: world.project, message: { role: type, content } })}\n`;
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, row("user", "a", null, "Well?"));
  const input = JSON.stringify({
    hook_event_name: "Stop",
    session_id: basename(path, ".jsonl"),
    transcript_path: path,
    last_assistant_message: "Late",
  });
  expect(await world.opal(["session", "hook", "claude"], { input })).toMatchObject({ exitCode: 0, stdout: "" });
  // By now the hook's process has had as long to start as this one.
  expect(await sessionsOf(world, "codex")).toEqual([]);
  appendFileSync(path, row("assistant", "b", "a", [{ type: "text", text: "Late" }]));
  await quiet(world);
  expect(await saidIn(world, "codex")).toEqual(["Late"]);

  const broken = await world.opal(["session", "hook", "claude"], { input: "{" });
  expect(broken).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
  expect(readFileSync(join(world.env.OPAL_HOME, "session-hook.log"), "utf8")).toContain("JSON");
});

test("a dry run shows the diff and writes nothing, and an undo gives the bytes back", async ({ world }) => {
  const config = join(world.home, ".codex/config.toml");
  const before = readFileSync(config, "utf8");
  const { stdout } = await world.opal(["session", "install-hook", "--dry-run"]);
  expect(stdout).toMatch(/^\+notify = \["\/bin\/sh"/m);
  expect([world.env.OPAL_HOME, join(world.home, ".claude")].filter((path) => existsSync(path))).toEqual([]);

  expect((await world.json(["session", "install-hook", "--target", "codex"])).changes).toHaveLength(2);
  expect((await world.opal(["session", "install-hook", "--target", "codex"])).stdout).toContain("already");
  await world.json(["session", "install-hook", "--undo"]);
  expect(readFileSync(config, "utf8")).toBe(before);
  expect((await world.json(["session", "install-hook", "--target", "nobody"])).error.code).toBe("invalid_input");
});
