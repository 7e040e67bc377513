import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { serve, TASKS } from "./apps.ts";

const create = (title) => ({ action: "create_task", input: { title } });
const titles = async ({ call }) => (await call("list_tasks")).tasks.map(({ title }) => title);

test("an app has the default tools, a tool for each action, and a widget that both kinds of host find", async ({
  world,
}) => {
  const { client, tools, call } = await serve(world, TASKS);
  const hints = ({ name, annotations: is }) => [
    name,
    [is.readOnlyHint, is.destructiveHint, is.idempotentHint].map(Number).join(""),
  ];
  expect(Object.fromEntries(tools.map(hints))).toEqual({
    render_agent_app: "101",
    get_app_capabilities: "101",
    get_app_state: "101",
    list_app_actions: "101",
    execute_app_action: "010",
    apply_app_operations: "010",
    get_app_events: "101",
    list_tasks: "101",
    create_task: "000",
    update_task: "001",
    delete_task: "010",
  });
  expect(tools.filter(({ outputSchema }) => !outputSchema)).toEqual([]);
  const uri = "ui://tasks/widget.html";
  expect(tools[0]._meta).toMatchObject({ ui: { resourceUri: uri }, "openai/outputTemplate": uri });
  const [widget] = (await client.readResource({ uri })).contents;
  expect(widget).toMatchObject({
    mimeType: "text/html;profile=mcp-app",
    _meta: { ui: { csp: { connectDomains: [] } } },
  });
  expect(await call("render_agent_app", { displayMode: "inline" })).toMatchObject({
    version: 1,
    appId: "tasks",
    displayName: "Tasks",
    projectDir: world.project,
    displayMode: "inline",
    stateVersion: 0,
  });
  expect((await call("get_app_capabilities")).supports).toEqual({
    nativeWidget: true,
    dryRun: true,
    optimisticConcurrency: true,
    atomicBatch: true,
    auditEvents: true,
  });

  const { task, ...made } = await call("create_task", { title: "Ship", description: "Soon" }, { threadId: "t1" });
  expect(made).toMatchObject({ ok: true, action: "create_task", dryRun: false, beforeVersion: 0, afterVersion: 1 });
  expect((await call("update_task", { id: task.id, status: "done" })).task).toMatchObject({
    description: "Soon",
    status: "done",
  });
  expect(await call("list_tasks", { status: "todo" })).toMatchObject({ tasks: [], count: 0, afterVersion: 2 });
  expect((await call("delete_task", { id: task.id })).deletedTask.title).toBe("Ship");
  expect((await call("get_app_events")).events[0]).toEqual({
    mutationId: made.mutationId,
    action: "create_task",
    input: { title: "Ship", description: "Soon", status: "todo" },
    beforeVersion: 0,
    afterVersion: 1,
    timestamp: task.createdAt,
    actor: { kind: "agent", host: "test-host", sessionId: "t1" },
  });
});

test("of 20 racing writes from four processes at one version, one commits; without a version, all do", async ({
  world,
}) => {
  const servers = await Promise.all([1, 2, 3, 4].map(() => serve(world, TASKS)));
  const race = (input) =>
    Promise.all(
      Array.from({ length: 20 }, (_, n) => servers[n % 4].call("create_task", { title: `Task ${n}`, ...input })),
    );
  // The first round also races to make the file.
  for (const expectedVersion of [0, 1, 2]) {
    const codes = (await race({ expectedVersion })).map(({ error }) => error?.code ?? "committed");
    expect(codes.sort()).toEqual([...Array(19).fill("VERSION_CONFLICT"), "committed"]);
  }
  expect(new Set((await race({})).map(({ afterVersion }) => afterVersion)).size).toBe(20);
  expect(new Set((await race({ title: "Once", mutationId: "m" })).map(({ task }) => task.id)).size).toBe(1);
  expect((await servers[0].call("create_task", { title: "Other", mutationId: "m" })).error.code).toBe("ID_CONFLICT");
  expect(await titles(servers[1])).toHaveLength(24);

  const versions = [];
  for (let page = { hasMore: true, nextSinceVersion: 0 }; page.hasMore; ) {
    page = await servers[2].call("get_app_events", { sinceVersion: page.nextSinceVersion, limit: 7 });
    versions.push(...page.events.map(({ afterVersion }) => afterVersion));
  }
  expect(versions).toEqual(Array.from({ length: 24 }, (_, n) => n + 1));
});

test("previews, failed batches and bad input on any path leave nothing behind", async ({ world }) => {
  const server = await serve(world, TASKS);
  const { call } = server;
  const preview = await call("apply_app_operations", { operations: [create("A"), create("B")], dryRun: true });
  expect(preview).toMatchObject({
    dryRun: true,
    atomic: true,
    afterVersion: 1,
    previewState: { tasks: [{ title: "A" }, { title: "B" }] },
  });
  expect(readdirSync(world.project)).toEqual([]);
  expect((await call("apply_app_operations", { operations: [create("A"), create("B")] })).afterVersion).toBe(1);
  expect((await call("create_task", { title: "C", dryRun: true })).previewState.tasks).toHaveLength(3);

  const batch = (second) => ["apply_app_operations", { operations: [create("C"), second] }];
  for (const [[tool, input], code, cause] of [
    [["create_task", { title: " " }], "VALIDATION_ERROR", "title"],
    [["create_task", { title: "C", titel: "D" }], "VALIDATION_ERROR", "titel"],
    [["create_task", { title: "C", expectedVersion: "1" }], "VALIDATION_ERROR", "expectedVersion"],
    [["create_task", { title: "C", projectDir: "relative" }], "VALIDATION_ERROR", "projectDir"],
    [["create_task", { title: "C".repeat(2 ** 20) }], "TOO_LARGE", "1 MiB"],
    [["execute_app_action", create(7)], "VALIDATION_ERROR", "title"],
    [["execute_app_action", { action: "constructor" }], "NOT_FOUND", "constructor"],
    [batch(create("")), "VALIDATION_ERROR", "operations.1: title"],
    [batch({ action: "list_tasks" }), "VALIDATION_ERROR", "only reads"],
    [batch({ action: "delete_task", input: { id: "gone" } }), "NOT_FOUND", "operations.1"],
    [["list_tasks", { expectedVersion: 0 }], "VERSION_CONFLICT", "has version 1"],
    [["create_task", { title: "C", dryRun: true, expectedVersion: 0 }], "VERSION_CONFLICT", "Expected version 0"],
  ]) {
    expect((await call(tool, input)).error).toMatchObject({ code, message: expect.stringContaining(cause) });
  }
  expect(await titles(server)).toEqual(["A", "B"]);
  expect((await call("get_app_events")).events).toMatchObject([
    { action: "apply_app_operations", operations: [create("A"), create("B")] },
  ]);
});

test("each project has its own state, which git ignores and which no link leads out of", async ({ world }) => {
  const [other, linked] = ["other", "linked"].map((name) => join(world.home, name));
  for (const folder of [other, linked]) mkdirSync(folder);
  const server = await serve(world, [...TASKS, "--project", other]);
  await server.call("create_task", { title: "There" });
  await server.call("create_task", { title: "Here", projectDir: world.project });
  expect([await titles(server), await titles(await serve(world, TASKS))]).toEqual([["There"], ["Here"]]);
  expect(readFileSync(join(other, ".opal-apps/.gitignore"), "utf8")).toBe("*\n");

  symlinkSync(world.env.TMPDIR, join(linked, ".opal-apps"));
  expect((await server.call("create_task", { title: "Out", projectDir: linked })).error.code).toBe("FORBIDDEN");
  expect(existsSync(join(world.env.TMPDIR, "tasks"))).toBe(false);

  rmSync(join(other, ".opal-apps"), { recursive: true });
  await server.call("create_task", { title: "After git clean" });
  expect(await titles(await serve(world, TASKS, { cwd: other }))).toEqual(["After git clean"]);
});

test("a server killed amid writes leaves state and audit in step, with all that it acknowledged", async ({ world }) => {
  const { call, pid } = await serve(world, TASKS);
  let acknowledged = 0;
  const writer = async () => {
    for (;;) {
      await call("apply_app_operations", { operations: [create("A"), create("B")] });
      if (++acknowledged === 40) process.kill(pid, "SIGKILL");
    }
  };
  await Promise.allSettled([writer(), writer(), writer()]);
  const next = await serve(world, TASKS);
  const [{ state }, { events }] = [await next.call("get_app_state"), await next.call("get_app_events")];
  expect(state.version).toBeGreaterThanOrEqual(acknowledged);
  expect([events.length, state.tasks.length]).toEqual([state.version, 2 * state.version]);
});
