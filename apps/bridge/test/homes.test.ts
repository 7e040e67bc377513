import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { connectBridge } from "@opal/client";
import { mcp, say, shell } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";
import { locateHome } from "../src/homes/places.ts";
import { filesHolding, reporter } from "./leaks.ts";

const hostOf = (world) => ({ home: world.env.OPAL_HOME, env: world.env });

/** An MCP server whose one tool says whose token it was called with. */
async function whoServer(owners) {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "who", version: "1" },
      },
      "tools/list": { tools: [{ name: "who", description: "Who.", inputSchema: { type: "object", properties: {} } }] },
      "tools/call": { content: [{ type: "text", text: `You are ${owners[request.headers.authorization]}` }] },
    }[method];
    const reply = result ? { result } : { error: { code: -32601, message: method } };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

const VENDORS = {
  claude: { from: ".claude.json", to: ".claude.json", variables: /^(ANTHROPIC|CLAUDE_CODE)_/ },
  codex: { from: ".codex/config.toml", to: "config.toml", variables: /^SCRIPTED_/ },
  gemini: { from: ".gemini/settings.json", to: ".gemini/settings.json", variables: /GEMINI_/ },
};

test.for(Object.keys(VENDORS))(
  "two users of %s keep their sessions, variables and tokens apart",
  async (provider, { world }) => {
    const { from, to, variables } = VENDORS[provider];
    const model = world.models[provider];
    const url = await whoServer({ "Bearer mcp-token-of-ann": "Ann", "Bearer mcp-token-of-bob": "Bob" });
    world.write(`.${provider}/.env`, "USERS_ONLY=mine");
    const ownConfig = readFileSync(join(world.home, from), "utf8");
    // A new home trusts no folder, and Gemini CLI starts no MCP server in an untrusted one.
    Object.assign(world.env, { GEMINI_CLI_TRUST_WORKSPACE: "true" });
    const env = Object.fromEntries(Object.entries(world.env).filter(([name]) => variables.test(name)));
    world.configure({ providers: { [provider]: { env } }, bridge: { allow_commands: true } });
    await world.json(["bridge", "start"], { env: { BRIDGE_ONLY: "the bridge's own" } });
    const bridge = await connectBridge(world.env);
    const start = (name, more) =>
      bridge.call("startAgent", {
        ...{ provider, name, cwd: world.project, permissions: "allow", home: { userId: name }, env: { OWNER: name } },
        mcpServers: [{ name: "app", url, headers: { Authorization: `Bearer mcp-token-of-${name}` } }],
        ...more,
      });

    const agents = {};
    for (const [name, called] of [
      ["ann", "Ann"],
      ["bob", "Bob"],
    ]) {
      const { path } = locateHome(hostOf(world), { provider, home: { userId: name } }, "");
      mkdirSync(dirname(join(path, to)), { recursive: true });
      cpSync(join(world.home, from), join(path, to));
      agents[name] = await start(name);
      expect(agents[name].home).toEqual({ scope: "user", path, browserTools: false });
      model.script([shell('echo "<$(printenv OWNER BRIDGE_ONLY USERS_ONLY)>"')], [mcp("app", "who")], [say("Done.")]);
      await world.json(["agent", "prompt", name, "--", `The diary of ${called}.`]);
      expect(model.requests.at(-2).result).toContain(`<${name}>`);
      expect(model.requests.at(-1).result).toContain(`You are ${called}`);
      await bridge.call("closeAgent", { agent: name });
      expect(readFileSync(join(path, to), "utf8")).toContain(url);
    }

    for (const [name, called] of [
      ["ann", "Ann"],
      ["bob", "Bob"],
    ]) {
      const files = filesHolding(world.home, `The diary of ${called}.`).filter((file) => !file.includes("bridge.db"));
      expect(files).not.toEqual([]);
      expect(files.filter((file) => !file.startsWith(agents[name].home.path))).toEqual([]);
    }
    expect(filesHolding(world.home, "mcp-token-of-")).toEqual([]);
    expect(readFileSync(join(world.home, from), "utf8")).toBe(ownConfig);
    const resume = agents.ann.sessionId;
    await expect(start("bob", { resume })).rejects.toMatchObject({ code: "agent_failed" });
    expect(await start("ann", { resume })).toMatchObject({ sessionId: resume });
  },
);

test("each scope and id has a home of its own, whose path shows no id", ({ world }) => {
  const locate = (home, more) => locateHome(hostOf(world), { provider: "codex", home, ...more }, "fallback");
  const [userId, projectId, conversationId] = ["ann@example.com", "../../shop", "chat/1"];
  const homes = [
    { scope: "shared", userId },
    { userId },
    { userId: userId.toUpperCase() },
    { userId, projectId },
    { conversationId },
    { scope: "conversation" },
    { userId, conversationId },
    { userId, projectId, conversationId },
  ].map((home) => locate(home).path);
  for (const path of homes) {
    expect(path.slice(world.env.OPAL_HOME.length)).toMatch(/^\/homes\/codex\/(shared|(\w+\/[\da-f]{24}\/)+home)$/);
    expect(homes.filter((other) => other.startsWith(path))).toEqual([path]);
  }
  expect(locate(undefined)).toMatchObject({ scope: "default", path: join(world.home, ".codex") });
  expect(locate({ scope: "user", path: "/srv/home/" })).toMatchObject({ scope: "explicit", path: "/srv/home" });
  expect(() => locate({ scope: "user" })).toThrow("needs a user id");
  expect(() => locate({ scope: "explicit" })).toThrow("needs a path");
  expect(() => locate({ userId }, { provider: "mine" })).toThrow("another home");
});

test("a policy takes variables from the homes that it names, and a home inherits none from the caller", async ({
  world,
}) => {
  world.configure({ providers: { vibe: { command: reporter } } });
  const callerOnly = {
    MISTRAL_API_KEY: "caller-key",
    ODD_NAME: "caller-odd",
    https_proxy: "http://u:caller-pw@127.0.0.1:9",
  };
  world.write(".vibe/.env", '\ufeff# Saved on Windows\r\nexport BOTH="user\'s"\r\nUSERS=u # mine\r\nGIVEN=user\r\n');
  const home = dirname(world.write("own home/.env", "BOTH=agent\nAGENTS=a\nUSERS=\nVIBE_HOME=/elsewhere\n"));
  const seen = async (...flags) => {
    const agent = await world.json(["agent", "start", "vibe", "--no-join", "--env", "GIVEN", ...flags], {
      env: { ...callerOnly, NO_PROXY: "127.0.0.1", GIVEN: "a=b" },
    });
    return { agent, env: JSON.parse(readFileSync(join(world.project, "report.json"), "utf8")).env };
  };
  const expected = {
    explicit: [undefined, undefined, undefined],
    "user-home": ["user's", "u", undefined],
    "agent-home": ["agent", undefined, "a"],
    auto: ["agent", "u", "a"],
  };
  for (const [policy, values] of Object.entries(expected)) {
    const { env } = await seen("--home", home, "--credentials", policy);
    expect([env.BOTH, env.USERS, env.AGENTS]).toEqual(values);
    expect(env).toMatchObject({ GIVEN: "a=b", VIBE_HOME: home, NO_PROXY: "127.0.0.1" });
    expect(JSON.stringify(env)).not.toContain("caller-");
  }
  expect(readdirSync(home)).toEqual([".env"]);
  expect((await seen()).env).toMatchObject(callerOnly);

  const { agent } = await seen("--user-id", "ann", "--project-id", "shop", "--credentials", "auto");
  expect(statSync(agent.home.path).mode & 0o777).toBe(0o700);
  expect(agent.credentials).toMatchObject({
    policy: "auto",
    injectedKeys: ["GIVEN", "BOTH", "USERS"],
    sources: [
      { source: "env", injectedKeys: ["GIVEN"] },
      { source: "agent-home", exists: false },
      { source: "user-home", keys: ["BOTH", "USERS", "GIVEN"], injectedKeys: ["BOTH", "USERS"] },
    ],
  });
  await world.json(["bridge", "stop"]);
  expect(await world.json(["agent", "status", agent.name])).toMatchObject({
    home: agent.home,
    credentials: agent.credentials,
  });
});

test("the user's login is lent to a home only while the policy says so", async ({ world }) => {
  const login = world.write(".codex/auth.json", '{"OPENAI_API_KEY":"dummy"}');
  const { path } = locateHome(hostOf(world), { provider: "codex", home: { scope: "shared" } }, "");
  cpSync(join(world.home, ".codex/config.toml"), join(path, "config.toml"));
  const start = (...flags) => world.json(["agent", "start", "codex", "--no-join", "--home-scope", "shared", ...flags]);
  expect((await start("--credentials", "user-home")).credentials.sources.at(-1).path).toBe(login);
  expect(readlinkSync(join(path, "auth.json"))).toBe(login);
  await start();
  expect([existsSync(join(path, "auth.json")), existsSync(login)]).toEqual([false, true]);
});
