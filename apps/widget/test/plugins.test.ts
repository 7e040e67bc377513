import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { SQLITE_PACKAGE } from "@opal/store";
import { mcp, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";
import { connect, serve, stockService, TASKS } from "./apps.ts";

/** Variables that send all but loopback to a proxy that refuses it: with plugins on, Codex would call home. */
async function offline() {
  const proxy = createServer((socket) => socket.destroy());
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => proxy.close());
  const url = `http://127.0.0.1:${proxy.address().port}`;
  return { HTTP_PROXY: url, HTTPS_PROXY: url, https_proxy: url, NO_PROXY: "127.0.0.1" };
}

test("the real Codex and Claude Code install a packed plugin, and share a state that outlives its upgrade", async ({
  world,
}) => {
  const env = await offline();
  const config = join(world.home, ".codex/config.toml");
  // By default Codex begins its turn without an MCP server that is slow to start, as any is on a loaded machine.
  const patience = "mcp_optional_startup_grace_ms = 60000\n";
  writeFileSync(config, patience + readFileSync(config, "utf8").replace("plugins = false", "plugins = true"));
  const { folder } = await world.json(["widget", "init", "../board"]);
  const packAndInstall = async (...hosts) => {
    const { installCommands } = await world.json(["widget", "pack", folder, "--out", "../our market"]);
    for (const host of hosts)
      expect(await world.run(["sh", "-c", installCommands[host]], { env })).toMatchObject({ exitCode: 0 });
  };
  const codex = (...turns) => {
    world.models.codex.script(...turns, [say("Done.")]);
    return world.run(["codex", "exec", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox", "Go"], {
      env,
    });
  };
  await packAndInstall("codex", "claude");
  renameSync(folder, `${folder}-away`);
  await codex([mcp("board", "create_task", { title: "From Codex" })]);
  expect(JSON.stringify(world.models.codex.requests[0].body)).toContain("agent-plugin-operator");

  world.models.claude.script(
    [mcp("plugin_board_board", "create_task", { title: "From Claude", expectedVersion: 1 })],
    [say("Done.")],
  );
  await world.run(["claude", "-p", "Go", "--allowedTools", "mcp__plugin_board_board"], { env });
  expect(JSON.stringify(world.models.claude.requests[0].body)).toContain("agent-plugin-integrator");

  renameSync(`${folder}-away`, folder);
  const next = readFileSync(join(folder, "app.ts"), "utf8").replace("0.1.0", "0.2.0");
  writeFileSync(join(folder, "app.ts"), next.replace("destructive", "requiresConfirmation"));
  await packAndInstall("codex");
  expect(
    ["0.1.0", "0.2.0"].map((version) =>
      existsSync(join(world.home, ".codex/plugins/cache/board-local/board", version)),
    ),
  ).toEqual([false, true]);
  // With full access Codex asks nobody, and must not agree in the user's place.
  await codex([mcp("board", "delete_task", { id: "any" })], [mcp("board", "list_tasks")]);
  expect(world.models.codex.requests.at(-2).result).toContain("CONFIRMATION_DECLINED");
  expect(world.models.codex.requests.at(-1).result).toMatch(/From Codex.*From Claude/s);
  const { events } = await (await serve(world, [folder])).call("get_app_events");
  expect(events.map(({ actor }) => actor.host)).toEqual(["codex-mcp-client", "claude-code"]);
});

test("a packed adapter runs by itself, beside other plugins, and pack replaces only its own", async ({ world }) => {
  const { env } = await stockService(world);
  const out = ["--out", join(world.home, "market")];
  world.write("market/plugins/tasks/mine.txt", "Mine");
  world.write("market/.claude-plugin/marketplace.json", '\ufeff{"name":"ours","plugins":[{"name":"other"}]}');
  expect((await world.json(["widget", "pack", ...TASKS, ...out])).error.code).toBe("conflict");
  expect((await world.json(["widget", "pack", ...TASKS, "--env", "KEY=secret"])).error.code).toBe("invalid_input");
  const { plugin, installCommands } = await world.json([
    "widget",
    "pack",
    "--example",
    "rest",
    "--env",
    "STOCK_URL",
    "--env",
    "TZ",
    ...out,
  ]);
  const read = (path) => JSON.parse(readFileSync(join(plugin, path), "utf8"));
  expect(read("../../.claude-plugin/marketplace.json").plugins).toMatchObject([{ name: "other" }, { name: "stock" }]);
  expect(read(".codex-plugin/mcp.json").mcpServers.stock.env_vars).toEqual(["STOCK_URL", "TZ"]);
  expect(installCommands.claude).toContain("stock@ours");

  const { client, call } = await connect(world, ["node", "server.cjs"], { env, cwd: plugin });
  const input = { sku: "nut", change: 1, mutationId: "m" };
  expect((await call("adjust_stock", input)).error.message).toContain("the user's project");
  expect((await call("adjust_stock", { ...input, projectDir: world.project })).item.quantity).toBe(26);
  expect((await client.readResource({ uri: "ui://stock/widget.html" })).contents[0].text).toContain("Take one");
});

test("a plugin packed under one Node runs under a newer, on the same state", async ({ world, need }) => {
  const newer = need("node22");
  const { plugin } = await world.json(["widget", "pack", ...TASKS]);
  rmSync(join(plugin, `${SQLITE_PACKAGE}.node`));
  const servers = await Promise.all([
    serve(world, TASKS),
    ...[1, 2].map(() => connect(world, [newer, join(plugin, "server.cjs")])),
  ]);
  const race = Array.from({ length: 12 }, (_, n) =>
    servers[n % 3].call("create_task", { title: "Raced", expectedVersion: 0 }),
  );
  expect((await Promise.all(race)).filter(({ error }) => error?.code === "VERSION_CONFLICT")).toHaveLength(11);
  const { call } = servers[1];
  const operations = [
    { action: "create_task", input: { title: "Undone" } },
    { action: "delete_task", input: { id: "gone" } },
  ];
  expect((await call("apply_app_operations", { operations })).error.code).toBe("NOT_FOUND");
  for (const each of servers.toReversed()) await each.call("create_task", { title: "Once", mutationId: "m" });
  expect((await call("get_app_state")).state).toMatchObject({
    version: 2,
    tasks: [{ title: "Raced" }, { title: "Once" }],
  });
});
