import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { serve, stockService } from "./apps.ts";
import { config, notesApp } from "./notes-app.ts";

test("an adapter that would lose updates and skip events does neither, and gets only valid input", async ({
  world,
}) => {
  const folder = notesApp(world, `\ufeff${JSON.stringify(config, null, "\t").replaceAll("\n", "\r\n")}`);
  const env = { AGENT_PLUGIN_CONFIG: join(folder, "config/agent-plugin.config.json") };
  const servers = await Promise.all([serve(world, [folder]), serve(world, [], { env })]);
  const race = (input) => Promise.all(Array.from({ length: 20 }, (_, n) => servers[n % 2].call("add_note", input)));
  const codes = (await race({ text: "Raced", expectedVersion: 0 })).map(({ error }) => error?.code ?? "committed");
  expect(codes.sort()).toEqual([...Array(19).fill("VERSION_CONFLICT"), "committed"]);
  expect(new Set((await race({ text: "Once", mutationId: "m" })).map(({ afterVersion }) => afterVersion))).toEqual(
    new Set([2]),
  );

  const { call } = servers[0];
  for (const input of [
    { text: "" },
    { text: "A", size: 1.5 },
    { text: "A", due: "soon" },
    { text: "A", other: 1 },
    { text: "A", place: ["north"] },
  ]) {
    const operation = { action: "add_note", input };
    const results = [
      call("add_note", input),
      call("execute_app_action", operation),
      call("apply_app_operations", { operations: [operation] }),
    ];
    expect((await Promise.all(results)).map(({ error }) => error.code)).toEqual(Array(3).fill("VALIDATION_ERROR"));
  }
  for (const text of ["C", "D", "E"]) await call("add_note", { text, pin: "1234" });
  expect(await call("get_app_events", { sinceVersion: 1, limit: 2 })).toEqual({
    projectDir: world.project,
    nextSinceVersion: 3,
    hasMore: true,
    events: ["Once", "C"].map((text) => expect.objectContaining({ input: { text, size: "small" } })),
  });
  expect(await call("get_app_capabilities")).toMatchObject({ appId: "notes", description: "Notes, café." });
});

test("a wrapped service keeps its own rules, and what it cannot preview or do as one is refused, not done", async ({
  world,
}) => {
  const { service, env } = await stockService(world);
  const { call } = await serve(world, ["--example", "rest"], { env });
  const input = { sku: "bolt", change: -5 };
  for (const [tool, given, code] of [
    ["adjust_stock", { ...input, dryRun: true }, "UNSUPPORTED"],
    ["apply_app_operations", { operations: [{ action: "adjust_stock", input }] }, "UNSUPPORTED"],
    ["get_app_events", {}, "UNSUPPORTED"],
    ["adjust_stock", { ...input, expectedVersion: 7 }, "VERSION_CONFLICT"],
    ["adjust_stock", { ...input, change: -41 }, "VALIDATION_ERROR"],
    ["adjust_stock", { ...input, sku: "screw" }, "NOT_FOUND"],
    ["remove_item", { sku: "bolt" }, "CONFIRMATION_REQUIRED"],
  ]) {
    expect((await call(tool, given)).error.code).toBe(code);
  }
  for (const _ of ["first", "replay"]) await call("adjust_stock", { ...input, expectedVersion: 0, mutationId: "m" });
  expect(await (await fetch(`${env.STOCK_URL}/items`)).json()).toMatchObject([{ quantity: 35 }, { quantity: 25 }]);
  expect((await world.json(["widget", "check", "--example", "rest"], { env })).ok).toBe(true);
  service.kill();
  await service;
  expect((await call("list_items")).error.code).toBe("DEPENDENCY_UNAVAILABLE");
});

test("check names what is wrong with a configuration, an adapter or a widget", async ({ world }) => {
  const check = (text) => world.json(["widget", "check", notesApp(world, text)]);
  expect((await check("{")).error.message).toContain("agent-plugin.config.json");
  expect((await check(Buffer.from(JSON.stringify(config), "latin1"))).error.message).toContain("utf-8");
  expect((await check(JSON.stringify({ ...config, widget: {} }))).error.message).toContain("widget.resourceUri");
  world.write("notes/half.mjs", "export const createApplicationAdapter = () => ({ getState() {} });");
  expect((await check(JSON.stringify({ ...config, adapter: "half.mjs" }))).error.message).toContain(
    "lacks getCapabilities",
  );

  world.write("notes/noisy.mjs", 'export * from "./mcp/adapter.mjs"; process.stdout.write("Ready\\n");');
  world.write("notes/widget/index.html", '<img src="https://example.com/logo.png"><p>src="/no/fault"</p>');
  const folder = notesApp(world, JSON.stringify({ ...config, adapter: "noisy.mjs" }));
  const { stdout, exitCode } = await world.opal(["widget", "check", folder]);
  expect([exitCode, stdout.split("\n").filter((line) => line.startsWith("FAIL"))]).toEqual([
    1,
    [
      expect.stringContaining("The widget loads https://example.com/logo.png, which"),
      expect.stringContaining("standard output"),
    ],
  ]);
});

test("a packed adapter leaves the application's other configuration behind, and has a name that Codex takes", async ({
  world,
}) => {
  world.write("notes/config/credentials.json", "{}");
  world.write("notes/widget/index.html", "\ufeff<!doctype html>\r\n<p>Notes</p>");
  const folder = notesApp(world, JSON.stringify({ ...config, appId: "org.notes" }));
  const { plugin, installCommands } = await world.json(["widget", "pack", folder]);
  expect(readFileSync(join(plugin, "widget.html"), "utf8")).toMatch(/^<!doctype/);
  expect(installCommands.codex).toContain("add org-notes@org-notes-local");
  expect(readdirSync(join(plugin, "config"))).toEqual(["agent-plugin.config.json"]);
});
