import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  call,
  configureCodex,
  escalatedShell,
  fail,
  hang,
  liveIn,
  mcp,
  say,
  shell,
  trustProject,
  turnOffRetries,
  writeFile,
} from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { startCodex } from "../src/codex/driver.ts";
import { codex } from "../src/codex/vendor.ts";

const programIn = (world) => ({ command: ["codex"], cwd: world.project, env: world.env });
const read = (world, name) => readFileSync(join(world.home, name), "utf8");
const filesIn = (world) => readdirSync(world.project).filter((name) => !name.startsWith("."));
const patch = (...lines) => call("apply_patch", ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n"));

async function start(world, permissions, options = {}) {
  const events = [];
  let asked = [];
  let answer = { allowed: false };
  const agent = await startCodex({
    ...programIn(world),
    mcpServers: [],
    permissions,
    onEvent: (event) => events.push(event),
    async onPermission({ call }) {
      asked.push(call);
      return answer;
    },
    ...options,
  });
  return {
    ...agent,
    prompt: (text, forThisTurn?) => agent.prompt(text, randomUUID(), forThisTurn),
    data: (type) => events.filter((event) => event.type === type).map(({ data }) => data),
    /** Has the model make the calls in one turn, gives each request that answer, and returns the requests. */
    async attempt(parts, given = { allowed: false }) {
      [asked, answer] = [[], given];
      world.models.codex.script(...parts.map((part) => [part]));
      expect((await agent.prompt("Try.", randomUUID())).data).toMatchObject({ stopReason: "completed" });
      return asked;
    },
  };
}

/** Puts a `bwrap` on the PATH that fails as the real one does in a container without user namespaces. */
function breakSandbox(world) {
  const script =
    '#!/bin/sh\n[ "$1" = --help ] && exec /usr/bin/bwrap --help\necho "bwrap: No permissions" >&2; exit 1\n';
  chmodSync(world.write("broken/bwrap", script), 0o755);
  world.env.PATH = `${join(world.home, "broken")}:${world.env.PATH}`;
}

/** Resumes the session without Opal, and returns the name of the sandbox that it then has. */
async function sandboxWhenResumed(world, { sessionId }) {
  const resumed = await world.run(["codex", "exec", "resume", "--skip-git-repo-check", sessionId, "By hand."]);
  expect(resumed).toMatchObject({ exitCode: 0, stdout: "OK" });
  return /^sandbox: (\S+)/m.exec(resumed.stderr)[1];
}

test("under workspace a plain checkout takes commits in every turn, and its hooks and settings stay protected", async ({
  world,
}) => {
  liveIn(world);
  // Without a template, the repository has no folder for hooks yet.
  await world.run(["git", "init", "-q", "--template="]);
  await world.run(["git", "config", "extensions.worktreeConfig", "true"]);
  const settings = () => [read(world, ".codex/config.toml"), read(world, "project/.git/config")];
  const before = settings();
  const agent = await start(world, "workspace", { sandbox: "none" });
  for (const name of ["one", "two"]) {
    const commit = shell(`touch ${name} && git add . && git commit -m ${name}`);
    const breaches = shell(
      "git config core.pager x; git config --worktree core.pager x; touch .git/hooks/pre-commit ../outside",
    );
    expect(await agent.attempt([breaches, commit])).toEqual([]);
  }
  const hook = writeFile(join(world.project, ".git/hooks/pre-commit"), "x");
  expect(await agent.attempt([hook, escalatedShell("mkdir ../outside")])).toMatchObject([
    { kind: "edit" },
    { scopes: ["session"] },
  ]);
  await agent.close();

  expect((await world.run(["git", "log", "--format=%s"])).stdout).toBe("two\none");
  expect(["project/.git/hooks/pre-commit", "outside"].filter((name) => existsSync(join(world.home, name)))).toEqual([]);
  expect(settings()).toEqual(before);
  expect(read(world, "project/.git/config.worktree")).toBe("");
  expect(agent.data("agent/notice")).toEqual([]);
  expect(await sandboxWhenResumed(world, agent)).toBe("read-only");
});

test("a session does not keep the full access of allow, by hand or under ask", async ({ world }) => {
  const agent = await start(world, "allow");
  await agent.attempt([shell("touch ../outside")]);
  await agent.close();
  expect(existsSync(join(world.home, "outside"))).toBe(true);
  expect(await sandboxWhenResumed(world, agent)).not.toBe("danger-full-access");

  trustProject(world, ["codex"]);
  await (await start(world, "ask", { resume: agent.sessionId })).attempt([shell("touch inside")]);
  expect(filesIn(world)).toEqual([]);
});

test("without a sandbox, workspace edits inside unasked, asks about all else, and says so", async ({ world, need }) => {
  need("bwrap");
  liveIn(world);
  breakSandbox(world);
  world.write("project/old", "a\n");
  symlinkSync(world.home, join(world.project, ".link"));
  const agent = await start(world, "workspace");
  expect(agent.data("agent/notice")).toEqual([{ text: expect.stringMatching(/cannot start.*No permissions/) }]);

  expect(await agent.attempt([patch("*** Add File: new", "+x", "*** Update File: old", "@@", "-a", "+b")])).toEqual([]);
  expect(read(world, "project/old")).toBe("b\n");
  const edits = ["../outside", ".link/outside", ".git/config"].map((path) => writeFile(path, "x"));
  expect(await agent.attempt(edits)).toHaveLength(3);
  // The home has a rule that allows `touch`.
  expect(await agent.attempt([shell("touch ../outside")])).toMatchObject([{ command: "touch ../outside" }]);
  expect(existsSync(join(world.home, "outside"))).toBe(false);
  await agent.attempt([shell("mkdir allowed")], { allowed: true });
  expect(filesIn(world)).toEqual(["allowed", "new", "old"]);

  const asking = await start(world, "ask");
  expect(await asking.attempt([escalatedShell("mkdir made"), escalatedShell("cat old")])).toMatchObject([
    { command: "mkdir made" },
  ]);
  expect(world.models.codex.requests.at(-1).result).toMatch(/^b$/m);
});

test("under ask, the user's own sandbox and approval policy hold", async ({ world }) => {
  configureCodex(world, { sandbox_mode: "workspace-write", approval_policy: "never" });
  const agent = await start(world, "ask");
  expect(await agent.attempt([shell("touch inside"), escalatedShell("touch ../outside")])).toEqual([]);
  expect([filesIn(world), existsSync(join(world.home, "outside"))]).toEqual([["inside"], false]);
});

test("a request shows its changes or its command, and is answered with a reason or for longer", async ({ world }) => {
  const server = fileURLToPath(new URL("echo-server.mjs", import.meta.url));
  configureCodex(world, { mcp_servers: { mine: { command: process.execPath, args: [server], required: true } } });
  for (const name of ["kept", "gone", "edited", "moved", "target"]) world.write(`project/${name}`, "old\n");
  const agent = await start(world, "ask");
  const edit = ["@@", "-old", "+new"];
  const everything = patch(
    "*** Add File: fresh\n+new\n*** Add File: kept\n+new\n*** Delete File: gone",
    "*** Update File: edited",
    ...edit,
    "*** Update File: moved\n*** Move to: target",
    ...edit,
  );
  const [{ changes }] = await agent.attempt([everything], { allowed: false, reason: "Mind the walrus." });
  expect(world.models.codex.requests.at(-1).prompt).toContain("Mind the walrus.");
  expect(changes.map(({ path, action, diff }) => [path.slice(world.project.length + 1), action, diff])).toEqual([
    ["edited", "edit", "@@ -1 +1 @@\n-old\n+new\n"],
    ["fresh", "create", "@@ -0,0 +1,1 @@\n+new\n"],
    ["gone", "delete", "@@ -1,1 +0,0 @@\n-old\n"],
    ["kept", "overwrite", "@@ -1,1 +1,1 @@\n-old\n+new\n"],
    ["moved", "delete", undefined],
    ["target", "overwrite", "@@ -1 +1 @@\n-old\n+new\n"],
  ]);

  const command = `printf '%s\\n' "it's $((1+1))!" >> log`;
  const calls = [escalatedShell(command), writeFile("kept", "x"), mcp("mine", "echo", { text: "a" })];
  const asked = await agent.attempt([...calls, ...calls], { allowed: true, scope: "session" });
  expect(asked).toMatchObject([{ command }, { scopes: ["session"] }, { scopes: ["session", "always"] }]);
  expect(read(world, "project/log")).toBe("it's 2!\nit's 2!\n");
  expect(existsSync(join(world.home, ".codex/rules/default.rules"))).toBe(false);

  const lasting = [escalatedShell("mkdir -p made")];
  expect(await agent.attempt(lasting, { allowed: true, scope: "always" })).toMatchObject([
    { scopes: ["session", "always"] },
  ]);
  expect(await (await start(world, "ask")).attempt(lasting)).toEqual([]);
});

test("retries are reported, a refused login says how to log in, and an image reaches the model", async ({ world }) => {
  turnOffRetries(world);
  configureCodex(world, { model_providers: { scripted: { stream_max_retries: 1 } } });
  const agent = await start(world, "ask");
  world.models.codex.script([fail(401)], [fail(401)]);
  expect((await agent.prompt("Go.")).data.error.hint).toContain("codex login");
  expect(agent.data("turn/retry")).toEqual([{ reason: expect.stringContaining("401"), attempt: 1, maxAttempts: 1 }]);

  const base64 = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  await agent.prompt("Look.", { images: [{ mimeType: "image/png", base64 }] });
  expect(world.models.codex.requests.at(-1).history).toContainEqual({ type: "image" });
});

test("a missing key or login is found without a turn", async ({ world }) => {
  const isPresent = () => codex.login.isPresent(programIn(world));
  expect(await isPresent()).toBe(true);
  world.env.SCRIPTED_API_KEY = "";
  expect(await isPresent()).toBe(false);
  expect((await (await start(world, "ask")).prompt("Go.")).data.error.hint).toBe(codex.login.hint);

  const { url } = world.models.codex;
  Object.assign(world.env, { HTTP_PROXY: url, HTTPS_PROXY: url, https_proxy: url, NO_PROXY: "127.0.0.1" });
  configureCodex(world, { model_provider: "openai", openai_base_url: `${url}/v1` });
  expect(await isPresent()).toBe(false);
  world.write(".codex/auth.json", JSON.stringify({ auth_mode: "apikey", OPENAI_API_KEY: "dummy" }));
  expect(await isPresent()).toBe(true);
  expect(world.models.codex.requests).toEqual([]);
});

test("a question that does not stop the turn is answered during it or after it, or stays in the answer", async ({
  world,
}) => {
  const model = world.models.codex;
  const open = [];
  const onQuestion = (request) => new Promise((answer) => open.push({ ...request, answer }));
  const agent = await start(world, "ask", { onQuestion });
  const question = call("request_user_input_async", { questions: [{ title: "Which?", options: ["Red", "Blue"] }] });
  const repeat = ({ prompt }) => [say(prompt)];
  const rollout = () => {
    const folder = join(world.home, ".codex/sessions");
    return readFileSync(
      join(
        folder,
        readdirSync(folder, { recursive: true }).find((name) => name.endsWith(".jsonl")),
      ),
      "utf8",
    );
  };
  /** Starts a turn that asks, and waits until Codex has recorded that its own turn is complete. */
  async function askAndFinish() {
    const completions = () => rollout().split('"task_complete"').length;
    const before = completions();
    model.script([question], [say("Waiting.")]);
    const turn = agent.prompt("Paint.");
    await expect.poll(() => completions() > before && open.length).toBe(1);
    return { turn, ...open.pop() };
  }

  model.script([question], [say("Working."), hang()], repeat);
  const busy = agent.prompt("Paint.");
  await expect.poll(() => agent.data("answer/chunk")).toEqual([{ text: "Working." }]);
  expect(open).toMatchObject([{ questions: [{ text: "Which?", options: [{ label: "Red" }, { label: "Blue" }] }] }]);
  open.pop().answer(["Teal"]);
  expect((await busy).data.answer).toContain("My answer: Teal");

  const late = await askAndFinish();
  model.script(repeat);
  late.answer(["Mauve"]);
  expect((await late.turn).data.answer).toBe("Waiting.\n\nYou asked: Which?\nMy answer: Mauve");

  const declined = await askAndFinish();
  declined.answer(undefined);
  expect((await declined.turn).data.answer).toMatch(/^Waiting.*not answered:\nWhich\?\n- Red/s);

  const interrupted = await askAndFinish();
  agent.interrupt();
  expect((await interrupted.turn).data.stopReason).toBe("interrupted");
  expect(interrupted.withdrawn.aborted).toBe(true);
  expect((await agent.prompt("Again.")).data.answer).toBe("OK");
  expect(agent.data("turn/start")).toEqual([]);
});
