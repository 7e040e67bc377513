import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { processRef } from "@opal/platform";
import { expect } from "vitest";
import { claudeFormat } from "../../src/claude/session/format.ts";
import { assistant, chain, header, ID, jsonl, message, row, test, user } from "./fixtures.ts";

const rows = chain(user("one", { timestamp: "2025-03-04T05:06:07.000Z" }), assistant("first"));
const more = jsonl([row("n", "r1", user("two"))]);
const snapshot = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.startsWith(".opal"))
    .map((name) => [name, statSync(join(folder, name)).ctimeMs]);

test("an unchanged source gives the same private twin, and nothing is written", async ({ home }) => {
  const source = home.save(rows);
  const first = await home.translate(source, "codex");
  const before = snapshot(home.path);
  expect(await home.translate(source, "codex")).toEqual({ ...first, status: "unchanged" });
  expect(snapshot(home.path)).toEqual(before);
  expect(statSync(first.path).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(first.path))).toEqual([`rollout-2025-03-04T05-06-07-${first.sessionId}.jsonl`]);
  expect(statSync(first.path).mtime.toISOString()).toBe("2025-03-04T05:06:07.000Z");
  expect(readFileSync(source, "utf8")).toBe(jsonl(rows));
});

test("a source that grew updates its untouched twin", async ({ home }) => {
  const source = home.save(rows);
  const { sessionId } = await home.translate(source, "codex");
  appendFileSync(source, more);
  expect(await home.translate(source, "codex")).toMatchObject({
    status: "updated",
    sessionId,
    said: ["user: one", "assistant: first", "user: two"],
  });
});

test("an id finds the session in the configured home, and never its subagent", async ({ home }) => {
  home.save([...rows, { type: "custom-title", customTitle: "Café\nplan" }], `c/projects/p/${ID}.jsonl`);
  home.save(chain(user("child")), `c/projects/p/${ID}/subagents/agent-a.jsonl`);
  const env = { ...home.env, CLAUDE_CONFIG_DIR: join(home.path, "c"), CODEX_HOME: join(home.path, "x") };
  const twin = await home.translate(ID, "codex", { env });
  expect(twin).toMatchObject({ said: ["user: one", "assistant: first"], cwd: "/work/app" });
  expect(JSON.parse(readFileSync(join(home.path, "x/session_index.jsonl"), "utf8"))).toMatchObject({
    id: twin.sessionId,
    thread_name: "Café plan",
  });
  await expect(home.translate("agent-a", "codex", { env })).rejects.toMatchObject({ code: "not_found" });
});

test.for([
  ["", "openai"],
  ['\ufeffmodel_provider = "mine"\r\n', "mine"],
  ['model_provider = "mine"\nprofile = "work"\n[profiles.work]\nmodel_provider = "firm"', "firm"],
])(
  "Codex's configuration %j decides the provider, and the source no permission",
  async ([config, provider], { home }) => {
    home.save(config, ".codex/config.toml");
    const { lines } = await home.toCodex(chain(user("go", { permissionMode: "bypassPermissions" })));
    expect(lines[0].payload.model_provider).toBe(provider);
    expect(JSON.stringify(lines)).not.toMatch(/turn_context|sandbox|approval/);
  },
);

test("a broken Codex configuration is named, and leaves no half-written file", async ({ home }) => {
  home.save("model = ", ".codex/config.toml");
  await expect(home.toCodex(rows)).rejects.toMatchObject({
    code: "invalid_config",
    message: expect.stringContaining("config.toml"),
  });
  expect(readdirSync(join(home.path, ".codex"), { recursive: true }).filter((name) => name.includes("."))).toEqual([
    "config.toml",
  ]);
});

test("an old session's twin is not dated where Claude Code would delete it", async ({ home }) => {
  const { path, lines } = await home.toClaude([
    message("user", "# Context from my IDE setup:\n## My request for Codex:\nFix it"),
  ]);
  expect(statSync(path).mtime.getFullYear()).toBe(new Date().getFullYear());
  expect(lines[0].timestamp).toBe("2025-03-04T05:06:07.000Z");
  expect(lines.at(-1).customTitle).toBe("Fix it");
});

test("a moved project is filed under its real path, which the resume command quotes", async ({ home }) => {
  const real = join(home.path, "my app😀");
  mkdirSync(real);
  symlinkSync(real, join(home.path, "link"));
  const source = home.save([header(), message("user", "go")]);
  const twin = await home.translate(source, "claude", { cwd: join(home.path, "link") });
  expect(basename(dirname(twin.path))).toMatch(/-my-app--$/);
  expect(twin.resumeCommand).toBe(`cd '${real}' && claude --resume ${twin.sessionId}`);
  await expect(home.translate(source, "claude", { cwd: "/no/such" })).rejects.toMatchObject({ code: "invalid_input" });
});

test.runIf(process.platform === "linux")(
  "a killed Claude Code's record holds no session once its pid is another's",
  ({ home }) => {
    const holder = (procStart) => {
      home.save([{ sessionId: "s", procStart }], `.claude/sessions/${process.pid}.json`);
      return claudeFormat.holder({ id: "s" }, home.env);
    };
    expect([holder(processRef(process.pid).startedAt), holder("1")]).toEqual([{ pid: process.pid }, undefined]);
  },
);
