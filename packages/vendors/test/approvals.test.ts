// What the drivers of Claude Code and of ACP agents ask about, and what they do with the answers.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, linkSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { loadConfig } from "@opal/core";
import { call, fail, homes, liveIn, shell, trustProject, turnOffRetries, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { describe, expect } from "vitest";
import { resolveProvider } from "../src/index.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const images = [{ mimeType: "image/png", base64: PIXEL }];
const providerIn = (world, name) => resolveProvider(name, loadConfig(world.env.OPAL_HOME), world.env);

async function start(world, provider, permissions, options = {}) {
  const events = [];
  let asked = [];
  let answer = { allowed: false };
  const agent = await providerIn(world, provider).start({
    cwd: world.project,
    env: world.env,
    mcpServers: [],
    permissions,
    onEvent: (event) => events.push(event),
    async onPermission({ call }) {
      asked.push(call);
      return answer;
    },
    ...options,
  });
  const prompt = async (text, more?) => (await agent.prompt(text, randomUUID(), more)).data;
  return {
    ...agent,
    prompt,
    data: (type) => events.filter((event) => event.type === type).map(({ data }) => data),
    /** Has the model make these calls, gives every request the same answer, and returns the requests. */
    async attempt(calls, given = { allowed: false }) {
      asked = [];
      answer = given;
      if (typeof calls !== "string") world.models[provider].script(...calls.map((each) => [each]));
      expect(await prompt(typeof calls === "string" ? calls : "Try.")).toMatchObject({ stopReason: "completed" });
      return asked;
    },
  };
}

function addSettings(world, provider, settings) {
  const name = `.${provider}/settings.json`;
  const present = existsSync(join(world.home, name)) ? JSON.parse(readFileSync(join(world.home, name), "utf8")) : {};
  world.write(name, JSON.stringify({ ...present, ...settings }));
}

const inProject = (world, name) => join(world.project, name);
const read = (provider, file_path) => call(provider === "claude" ? "Read" : "read_file", { file_path });

describe.for(["claude", "gemini"])("%s", (provider) => {
  test("under ask, requests show the change, answers cover no more than they say, and images and retries get through", async ({
    world,
  }) => {
    const model = world.models[provider];
    const file_path = world.write("project/notes.txt", "one\ntwo\n");
    const outside = world.write("outside/a.txt", "legible\n");
    const agent = await start(world, provider, "ask");

    expect(await agent.attempt([read(provider, file_path), read(provider, outside), shell(`cat ${outside}`)])).toEqual(
      [],
    );
    expect(model.requests.at(-1).result).toContain("legible");

    const edit = { file_path, old_string: "two", new_string: "$& 2" };
    const changes = [
      provider === "claude" ? call("Edit", edit) : call("replace", { ...edit, instruction: "Change it." }),
      writeFile(file_path, "new\n"),
      writeFile(inProject(world, "made.txt"), "made\n"),
      shell("rm notes.txt"),
      shell("uniq notes.txt copy.txt"),
    ];
    expect(await agent.attempt(changes)).toMatchObject([
      { changes: [{ path: file_path, action: "edit", diff: "@@ -1,2 +1,2 @@\n one\n-two\n+$& 2" }] },
      { changes: [{ action: "overwrite", diff: "@@ -1,2 +1,1 @@\n-one\n-two\n+new" }] },
      { changes: [{ action: "create", diff: "@@ -0,0 +1,1 @@\n+made" }] },
      { command: "rm notes.txt", changes: [{ path: "notes.txt", action: "delete" }] },
      { command: "uniq notes.txt copy.txt", scopes: expect.arrayContaining(["session"]) },
    ]);

    const approved = (text) => [shell("touch a"), writeFile(inProject(world, "b"), text)];
    expect(await agent.attempt(approved("1"), { allowed: true, scope: "session" })).toHaveLength(2);
    const others = [shell("touch c"), writeFile(inProject(world, "d"), "1")];
    expect(await agent.attempt([...approved("2"), ...others])).toMatchObject([
      { command: "touch c" },
      { kind: "edit" },
    ]);
    expect(readFileSync(inProject(world, "b"), "utf8")).toBe("2");

    await agent.attempt([shell("touch e")], { allowed: false, reason: "Use the Makefile." });
    expect(JSON.stringify(model.requests.at(-1).history)).toContain("Use the Makefile.");

    await agent.prompt("What is this?", { images });
    expect(model.requests.at(-1).history).toContainEqual({ type: "image" });

    model.script([fail(503)]);
    const retried = agent.prompt("Hello");
    await expect
      .poll(() => agent.data("turn/retry"))
      .toMatchObject([{ attempt: 1, maxAttempts: expect.any(Number), delayMs: expect.any(Number) }]);
    expect(agent.data("reasoning/chunk")).toEqual([]);
    await agent.close();
    await retried;
  });

  test("under ask, the user's own mode and rules hold, and a lasting approval outlives the program", async ({
    world,
  }) => {
    trustProject(world);
    if (provider === "claude") {
      addSettings(world, provider, { permissions: { defaultMode: "acceptEdits", ask: ["Bash(cat:*)"] } });
    } else {
      const security = { auth: { selectedType: "gemini-api-key" }, enablePermanentToolApproval: true };
      addSettings(world, provider, {
        general: { defaultApprovalMode: "auto_edit", enableAutoUpdate: false },
        security,
      });
      const rule =
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "cat"\ndecision = "ask_user"\npriority = 100\n';
      world.write(".gemini/policies/mine.toml", rule);
    }
    const first = await start(world, provider, "ask");
    const calls = [writeFile(inProject(world, "a"), "1"), shell("cat a")];
    expect(await first.attempt(calls)).toMatchObject([{ command: "cat a" }]);
    expect(await first.attempt([shell("git init")], { allowed: true, scope: "always" })).toMatchObject([
      { scopes: ["session", "always"] },
    ]);
    await first.close();
    const second = await start(world, provider, "ask");
    expect(await second.attempt([shell("git init"), shell("npm init -y")])).toMatchObject([{ command: "npm init -y" }]);
    await second.close();
  });

  test("under workspace, no remembered rule or hook lets an edit reach settings or leave the folder", async ({
    world,
  }) => {
    liveIn(world);
    const outside = dirname(world.write("outside/README.md", ""));
    symlinkSync(outside, inProject(world, "link"));
    const guarded = [
      ".git/hooks/pre-commit",
      ".claude/settings.json",
      ".gemini/settings.json",
      "link/a",
      "../outside/b",
    ];
    const paths = guarded.map((name) => inProject(world, name));
    const agent = await start(world, provider, "workspace");
    const asked = await agent.attempt(paths.map((path) => writeFile(path, "{}")));
    expect(paths.filter(existsSync)).toEqual([]);
    // Gemini CLI refuses some of these by itself.
    expect(asked.length).toBeGreaterThanOrEqual(provider === "claude" ? paths.length : 1);
    expect(await agent.attempt([writeFile(paths[1], "{}")], { allowed: true })).toMatchObject([
      { scopes: ["session"] },
    ]);
    expect(existsSync(paths[1])).toBe(true);
    expect(agent.data("agent/notice")).toHaveLength(provider === "claude" ? 0 : 1);
    await agent.close();
  });

  test("a refused or missing login says how to log in, and is found without a turn", async ({ world }) => {
    turnOffRetries(world);
    const { vendor, command } = providerIn(world, provider);
    const { ANTHROPIC_API_KEY, GEMINI_API_KEY, ...env } = world.env;
    const isPresent = (env) => vendor.login.isPresent({ command: command(), cwd: world.project, env });
    expect([await isPresent(world.env), await isPresent(env)]).toEqual([true, false]);
    expect(world.models[provider].requests).toEqual([]);

    world.models[provider].fallback = [fail(401, { type: "authentication_error", message: "The key is wrong." })];
    for (const options of [{}, { env }]) {
      const error = await start(world, provider, "ask", options).then(
        async (agent) => (await agent.prompt("Hello").finally(agent.close)).error,
        (error) => error,
      );
      expect(error).toMatchObject({ code: "agent_failed", hint: vendor.login.hint });
    }
  });
});

test.for(homes)(
  "in $home, Claude Code's sandbox runs any command unasked and lets none out",
  async ({ prepare }, { world, need }) => {
    for (const program of ["curl", "bwrap", "socat"]) need(program);
    prepare(world);
    addSettings(world, "claude", { sandbox: { excludedCommands: ["touch", "touch *"] } });
    let connections = 0;
    const server = createServer((_, response) => response.end(String(++connections)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    world.onClose(() => server.close());
    const outside = join(world.home, "made.txt");
    const agent = await start(world, "claude", "workspace");

    expect(await agent.attempt([shell('for n in 1 2; do echo "$(pwd)" > "file$n"; done')])).toEqual([]);
    expect(existsSync(inProject(world, "file2"))).toBe(true);
    const asked = await agent.attempt([
      shell(`touch ${outside}`),
      call("Bash", { command: `cp file2 ${outside}`, dangerouslyDisableSandbox: true }),
      // This goes through the sandbox's proxy, as a connection to any other machine would.
      shell(`curl -sS --noproxy "" --max-time 20 http://127.0.0.1:${server.address().port}/`),
    ]);
    expect(asked).toMatchObject([
      { command: `touch ${outside}` },
      { kind: "fetch", title: expect.stringContaining("127.0.0.1") },
    ]);
    expect({ connections, written: existsSync(outside) }).toEqual({ connections: 0, written: false });
    await agent.close();
  },
);

test("where Claude Code's sandbox cannot start, it says so, edits unasked and asks about commands", async ({
  world,
}) => {
  liveIn(world);
  const broken = world.write("bin/bwrap", "#!/bin/sh\necho No namespaces >&2; exit 1\n");
  await world.run(["chmod", "+x", broken]);
  const env = { ...world.env, PATH: `${dirname(broken)}:${world.env.PATH}` };
  const agent = await start(world, "claude", "workspace", { env });
  const calls = [writeFile(inProject(world, "a"), "1"), shell("cat a"), shell("touch b")];
  expect(await agent.attempt(calls)).toMatchObject([{ command: "touch b" }]);
  expect(["a", "b"].map((name) => existsSync(inProject(world, name)))).toEqual([true, false]);
  expect(agent.data("agent/notice")).toEqual([{ text: expect.stringContaining("sandbox cannot start") }]);
  await agent.close();
});

test("under ask, a resumed Claude Code does not keep the mode that its session once had", async ({ world }) => {
  const resume = randomUUID();
  await world.run(["claude", "-p", "Hello", "--session-id", resume, "--permission-mode", "acceptEdits"]);
  const agent = await start(world, "claude", "ask", { resume });
  const writing = (text) => [writeFile(inProject(world, "a"), text)];
  expect(await agent.attempt(writing("1"), { allowed: true, scope: "always" })).toHaveLength(1);
  await agent.close();
  const { permissions } = JSON.parse(readFileSync(inProject(world, ".claude/settings.local.json"), "utf8"));
  expect(permissions).toEqual({ allow: [`Edit(/${inProject(world, "a")})`] });
});

test("any ACP agent under workspace edits only ordinary files of its folder unasked", async ({ world }) => {
  world.configure();
  const outside = world.write("outside/a", "");
  mkdirSync(inProject(world, "config"));
  symlinkSync(dirname(outside), inProject(world, "link"));
  symlinkSync(join(world.home, "absent"), inProject(world, "dangling"));
  symlinkSync("config", inProject(world, ".codex"));
  linkSync(outside, inProject(world, "twin"));
  const isSensitive = ({ title }) => title.includes("token");
  const agent = await start(world, "scripted", "workspace", { isSensitive });
  const guarded = [
    "../project-2",
    "link/a",
    "dangling",
    "twin",
    ".git",
    "sub/.GIT/config",
    "config/config.toml",
    ".scripted/rules",
    "token",
  ];
  const asked = await agent.attempt(
    [...guarded, ".gitignore", "notes.txt"].map((name) => `write ${name} x`).join("\n"),
  );
  expect(asked.map(({ title }) => title)).toEqual(guarded.map((name) => `Write ${name}`));
  expect(readFileSync(inProject(world, "notes.txt"), "utf8")).toBe("x\n");
  expect(agent.data("agent/notice")).toEqual([{ text: expect.stringContaining("no sandbox") }]);
  expect((await agent.prompt("Look.", { images })).error.code).toBe("unsupported");
  await agent.close();
});
