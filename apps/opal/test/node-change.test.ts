import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { programCommand } from "@opal/core";
import { mcp, say, trustProject } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const [, script] = programCommand("opal");

/** Runs `opal setup` under a copy of this Node, and returns the folder to remove for that Node to be gone. */
async function setUpUnderAnotherNode(world) {
  const root = join(world.home, "node's old place");
  mkdirSync(join(root, "bin"), { recursive: true });
  copyFileSync(process.execPath, join(root, "bin/node"));
  symlinkSync(join(dirname(process.execPath), "../lib"), join(root, "lib"));
  expect((await world.run([join(root, "bin/node"), script, "setup", "--yes"])).stdout).toContain("Set up:");
  return root;
}

const settingsFiles = (world) =>
  [".claude.json", ".codex/config.toml", ".gemini/settings.json"].map((name) => join(world.home, name));
const contents = (world) => settingsFiles(world).map((path) => readFileSync(path, "utf8"));
const hooksFinding = async (world) => (await world.json(["doctor"])).checks.find(({ name }) => name === "hooks");

/** Rewrites the three MCP entries as Opal 0.1.0 wrote them, with Node's path as the command. */
function writeReleasedEntries(world, node) {
  const entry = /"\/bin\/sh"(,?\s*"?args"?\s?[:=]\s?)\[[^\]]*\]/;
  for (const path of settingsFiles(world)) {
    const text = readFileSync(path, "utf8");
    expect(text).toMatch(entry);
    const released = (_, between) => `${JSON.stringify(node)}${between}${JSON.stringify([script, "mcp"])}`;
    writeFileSync(path, text.replace(entry, released));
  }
}

test.for([
  ["claude", "-p"],
  ["codex", "exec", "--skip-git-repo-check"],
  ["gemini", "-p"],
])("%s still joins and has Opal's tools once the Node that ran setup is removed", async (command, { world }) => {
  const [provider] = command;
  trustProject(world, ["gemini"]);
  rmSync(await setUpUnderAnotherNode(world), { recursive: true });
  world.models[provider].script([mcp("opal", "opal_who", { action: "profile", name: "survivor" })], [say("Done")]);
  expect((await world.run([...command, "Name yourself"])).stdout).toContain("Done");
  // The name came through the MCP server, and the provider through the hooks.
  expect((await world.json(["who", "--all"])).agents).toMatchObject([{ name: "survivor", provider }]);
});

test("the MCP entry falls back on the `opal` of the PATH when Opal was removed together with its Node", async ({
  world,
}) => {
  await world.json(["setup", "--yes"]);
  const { command, args } = JSON.parse(contents(world)[0]).mcpServers.opal;
  const removed = args.map((word) => ([process.execPath, script].includes(word) ? join(world.home, "gone") : word));
  const bin = join(world.home, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "opal"), '#!/bin/sh\necho "the new opal: $*"\n', { mode: 0o755 });
  expect((await world.run([command, ...removed], { env: { PATH: bin } })).stdout).toBe("the new opal: mcp");
});

test("the hook command is the released one, byte for byte, since Codex trusts it by its hash", async ({ world }) => {
  await world.json(["setup", "--yes"]);
  const { hooks } = JSON.parse(readFileSync(join(world.home, ".codex/hooks.json"), "utf8"));
  expect(hooks.Stop[0].hooks[0].command).toBe(
    `test -f ${script} && env PATH=${dirname(process.execPath)}:"$PATH" node ${script} hook codex 2>/dev/null || true # opal-broker`,
  );
});

test("doctor only warns of a setup that works under another Node, and fails one that does not", async ({ world }) => {
  // Doctor does not ask a configured command for its version, which saves starting each CLI three times.
  const unprobed = { command: ["true"] };
  world.configure({ providers: { claude: unprobed, codex: unprobed, gemini: unprobed } });
  const root = await setUpUnderAnotherNode(world);
  const written = contents(world);
  writeReleasedEntries(world, join(root, "bin/node"));
  expect(await hooksFinding(world)).toMatchObject({ status: "warning", remedy: "Run `opal setup`." });
  rmSync(root, { recursive: true });
  expect((await hooksFinding(world)).status).toBe("failed");
  for (const [at, path] of settingsFiles(world).entries()) writeFileSync(path, written[at]);
  expect((await hooksFinding(world)).status).toBe("warning");
});

test("setup replaces the released MCP entries, and uninstall removes them", async ({ world }) => {
  await world.json(["setup", "--yes"]);
  const withoutLayout = () => contents(world).map((text) => text.replace(/\s/g, ""));
  const current = withoutLayout();
  writeReleasedEntries(world, process.execPath);
  expect((await world.json(["setup", "--yes"])).changes).toHaveLength(3);
  expect(withoutLayout()).toEqual(current);
  writeReleasedEntries(world, process.execPath);
  await world.json(["uninstall"]);
  expect(contents(world).join()).not.toContain(script);
});
