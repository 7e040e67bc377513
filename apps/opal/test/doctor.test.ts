import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@opal/core";
import { prepareSsh } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { resolveProvider } from "@opal/vendors";
import { expect } from "vitest";
import { checkLogin } from "../src/doctor/login.ts";

async function findings(world, options) {
  const { stdout, exitCode } = await world.opal(["doctor", "--json"], options);
  const { ok, checks } = JSON.parse(stdout);
  expect(exitCode).toBe(ok ? 0 : 1);
  return { ok, ...Object.fromEntries(checks.map(({ name, ...finding }) => [name, finding])) };
}

const finding = (status, detail, remedy = /./) => ({
  status,
  detail: expect.stringMatching(detail),
  remedy: expect.stringMatching(remedy),
});

test("in a new home the doctor knows the pinned CLIs as the tested ones, suggests the set-up, and makes nothing", async ({
  world,
}) => {
  const found = await findings(world);
  expect(found).toMatchObject({
    ok: true,
    hooks: finding("warning", /not set up/, /opal setup/),
    cursor: { status: "skipped" },
  });
  for (const name of ["node", "claude", "codex", "gemini", "config", "broker"])
    expect(found[name].status, name).toBe("passed");
  expect(existsSync(world.env.OPAL_HOME)).toBe(false);
});

test("the doctor names each fault with its remedy, and the remedies work", async ({ world, another, need }) => {
  const home = world.env.OPAL_HOME;
  // Stand-ins of other versions, which also spare this test the real programs' start.
  for (const [name, line] of Object.entries({
    claude: "echo 9.9.9",
    codex: "echo broken >&2; exit 1",
    gemini: "echo 0.72.0",
  }))
    chmodSync(world.write(`other/${name}`, `#!/bin/sh\n${line}\n`), 0o755);
  const options = { env: { PATH: `${world.home}/other:${world.env.PATH}` } };
  world.configure({ providers: { mine: { command: ["no-such-program"] } } });
  await world.json(["setup", "--yes"]);
  await world.json(["session", "install-hook", "--target", "claude"]);
  const { cable } = await prepareSsh(world, await another(), need("sshd"));
  await world.json(["link", "add", "ssh://server"]);
  const settings = join(world.home, ".gemini/settings.json");
  writeFileSync(settings, readFileSync(settings, "utf8").replaceAll("opal.js", "moved.js"));
  writeFileSync(join(home, "bridge.db"), "No database. ".repeat(100), { mode: 0o600 });
  chmodSync(join(home, "broker.db"), 0o644);
  cable.unplug();

  const found = await findings(world, options);
  expect(found).toMatchObject({
    ok: false,
    claude: finding("warning", /9\.9\.9.*tested with 2\./, /opal agent install claude/),
    codex: finding("failed", /does not run: broken/, /npm install/),
    mine: finding("failed", /no-such-program/, /config\.toml/),
    hooks: finding("failed", /\.gemini\/settings\.json$/, /opal setup/),
    "session hooks": { status: "passed" },
    "file modes": finding("failed", /broker\.db/, /chmod/),
    "broker.db": { status: "passed" },
    "bridge.db": finding("failed", /not a database/, /opal doctor --repair/),
    links: finding("failed", /ssh:\/\/server is down/),
  });

  await world.run(["sh", "-c", found["file modes"].remedy.replace("Run: ", "")]);
  await world.json(["setup", "--yes"]);
  await world.json(["stop"]);
  world.configure("[broker]\nretension_days = 1");
  expect(await findings(world, options)).toMatchObject({
    config: finding("failed", /retension_days/),
    hooks: { status: "passed" },
    "file modes": { status: "passed" },
    waking: finding("warning", /opal stop/, /--undo/),
    links: finding("warning", /broker is not running/, /opal broker start/),
  });
});

test("hooks that a removed home has silenced are a fault", async ({ world }) => {
  const options = { env: { PATH: "/nowhere" } };
  await world.json(["setup", "--yes"]);
  rmSync(world.env.OPAL_HOME, { recursive: true });
  expect((await findings(world, options)).hooks).toEqual(finding("failed", /do nothing/, /opal setup/));
  await world.json(["setup", "--yes"]);
  expect((await findings(world, options)).hooks.status).toBe("passed");
});

test("a login is checked for the provider's own account, and a check that breaks is only a warning", async ({
  world,
}) => {
  world.configure({ providers: { work: { protocol: "codex", env: { CODEX_HOME: "/work-account" } } } });
  const verdict = (name, isPresent) => {
    const provider = resolveProvider(name, loadConfig(world.env.OPAL_HOME), world.env);
    return checkLogin({ ...provider, vendor: { ...provider.vendor, login: { hint: "Log in.", isPresent } } });
  };
  const onlyUsualHome = async ({ env }) => !env.CODEX_HOME;
  expect((await verdict("codex", onlyUsualHome)).status).toBe("passed");
  expect(await verdict("work", onlyUsualHome)).toEqual(finding("warning", /not logged in/, /Log in.*CODEX_HOME/));
  expect((await verdict("codex", async () => undefined)).status).toBe("skipped");
  expect(await verdict("codex", () => Promise.reject(new Error("broken")))).toEqual(finding("warning", /broken/));
});
