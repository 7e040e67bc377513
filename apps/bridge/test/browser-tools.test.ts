import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mcp, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { parse } from "smol-toml";
import { expect } from "vitest";
import { configureHome } from "../src/homes/servers.ts";

const echoServer = new URL("../../../packages/vendors/test/echo-server.mjs", import.meta.url).pathname;
const hostOf = (world) => ({ home: world.env.OPAL_HOME, env: world.env });

/** Its tool answers with the arguments that it was started with. */
function standInForPlaywright(world) {
  const script = `#!/bin/sh\nPREFIX="$*" exec "${process.execPath}" "${decodeURI(echoServer)}"\n`;
  chmodSync(world.write(".opal/runtimes/playwright/current/bin/playwright-mcp", script), 0o755);
}

test("a new endpoint reaches Codex's browser tools at its next turn, in the same session", async ({ world }) => {
  const model = world.models.codex;
  const { configPath } = await configureHome(hostOf(world), { provider: "codex", home: { conversationId: "c" } }, "");
  writeFileSync(configPath, readFileSync(join(world.home, ".codex/config.toml")));
  const flags = [
    "--name",
    "a",
    "--no-join",
    "--permissions",
    "allow",
    "--env",
    "SCRIPTED_API_KEY",
    "--conversation-id",
    "c",
  ];
  const start = (endpoint) => world.json(["agent", "start", "codex", ...flags, "--cdp-endpoint", endpoint]);
  expect((await start("http://127.0.0.1:1")).error).toMatchObject({
    code: "provider_missing",
    hint: expect.stringContaining("install playwright"),
  });

  standInForPlaywright(world);
  const agents = [];
  for (const endpoint of ["http://127.0.0.1:1", "http://127.0.0.1:2"]) {
    agents.push(await start(`${endpoint}/json`));
    const args = ["--cdp-endpoint", endpoint, "--shared-browser-context"];
    expect(parse(readFileSync(configPath, "utf8")).mcp_servers.playwright.args).toEqual(args);
    model.script([mcp("playwright", "echo", { text: "hi" })], [say("Seen.")]);
    await world.json(["agent", "prompt", "a", "--", `Look, number ${agents.length}.`]);
    expect(model.requests.at(-1).result).toContain(`${args.join(" ")}:hi`);
  }
  expect(agents[1]).toMatchObject({ id: agents[0].id, home: { scope: "conversation", browserTools: true } });
  expect(JSON.stringify(model.requests.at(-1).body)).toMatch(/Use only those tools.*Look, number 1\./);
});

test("an endpoint alone gives a conversation's home, and any other home no browser tools", async ({ world }) => {
  standInForPlaywright(world);
  const configure = (home) =>
    configureHome(hostOf(world), { provider: "codex", home, cdpEndpoint: "ws://127.0.0.1:1" }, "c");
  expect(await configure({ userId: "ann" })).toMatchObject({
    scope: "conversation",
    servers: [{ name: "playwright" }],
  });
  for (const scope of ["shared", "user", "default"])
    expect(await configure({ scope, userId: "ann" })).toMatchObject({ scope, browserTools: false, servers: [] });
});

test.for(["vibe", "codex"])(
  "%s's config loses Opal's old endpoints, and none of the user's words",
  async (provider, { world }) => {
    const configure = (...names) => {
      const mcpServers = names.map((name) => ({ name, url: `http://127.0.0.1:9/${names.join("+")}`, headers: {} }));
      return configureHome(hostOf(world), { provider, home: { scope: "shared" }, mcpServers }, "");
    };
    const { configPath } = await configure();
    const table = provider === "vibe" ? '[[mcp_servers]]\r\nname = "mine"' : "[mcp_servers.mine]";
    const own = `# Mine\r\n${table}\r\nurl = "http://127.0.0.1:9/mine"\r\n`;
    writeFileSync(configPath, own);
    await configure("a", "b");
    await configure("b", "c");
    const urls = Object.values(parse(readFileSync(configPath, "utf8")).mcp_servers).map(({ url }) =>
      url.split("/").at(-1),
    );
    expect(urls).toEqual(["mine", "b+c", "b+c"]);
    await configure();
    expect(readFileSync(configPath, "utf8")).toBe(own);
  },
);
