// Installs Opal with npm outside the checkout, as a user would, and uses it there: once with the machine's own Node
// and npm, and once with Node 24, npm 12 and no compiler. Each installation is then used under other Nodes.
//   node scripts/check-package.js [tarball | git]      (git installs the last commit, with the README's flags)
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath, InstalledOpal, npm, pathWithoutCompiler, registryVariables } from "./installed-opal.js";

const NPM_12 = "npm@12.2.3";

const checkout = process.cwd();
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const tsc = join(checkout, "node_modules/.bin/tsc");
const [node22, node24] = [findOnPath("node22"), findOnPath("node24")];
const ownPath = `${dirname(process.execPath)}:/usr/bin:/bin`;
const registry = registryVariables();
const scratch = mkdtempSync("/var/tmp/opal-package-");

/** The arguments of `npm install --global`. */
function source() {
  if (process.argv[2] === "git") {
    const [, flags] = /^npm install -g (.*)"git\+file:/m.exec(readFileSync("README.md", "utf8"));
    return [...flags.split(" ").filter(Boolean), `git+file://${checkout}`];
  }
  return [join(scratch, npm(["pack", "--silent", "--pack-destination", scratch], checkout).trim().split("\n").at(-1))];
}

function checkLibrary(opal) {
  mkdirSync(join(opal.home, "node_modules"));
  symlinkSync(join(opal.prefix, "lib/node_modules", manifest.name), join(opal.home, "node_modules", manifest.name));
  const program = `
    import { BrokerClient } from "opal-agents/client";
    const broker = new BrokerClient();
    console.log((await broker.call("who", {})).caller.name);
    broker.close();`;
  writeFileSync(join(opal.home, "who.mjs"), program);
  assert.equal(opal.run(["node", "who.mjs"]), "human\n");
  writeFileSync(
    join(opal.home, "who.mts"),
    `${program}\n// @ts-expect-error\n(await broker.call("who", {})).caller.nme;`,
  );
  const types = ["--types", "node", "--typeRoots", join(checkout, "node_modules/@types")];
  opal.run([tsc, "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", ...types, "who.mts"]);
}

const appOf = (opal) => join(opal.home, "my-app");
const pluginOf = (opal) => ["node", join(appOf(opal), "dist/plugins/my-app/server.cjs")];

/** Starts an MCP server, calls one of its tools, and returns the text of the result. */
function callTool(opal, [command, ...args], name, input = {}) {
  const server = JSON.stringify({ command, args });
  const caller = join(checkout, "scripts/call-tool.js");
  return opal.run(["node", caller, server, name, JSON.stringify(input)]);
}

function checkKit(opal) {
  const { folder } = opal.json(["widget", "init", appOf(opal)]);
  const { checks } = JSON.parse(opal.run(["opal-widget", "widget", "check", folder, "--json"]));
  assert.deepEqual(new Set(checks.map(({ status }) => status)), new Set(["passed"]));
  writeFileSync(
    join(folder, "widget/typed.ts"),
    'import { bridge } from "./bridge.ts";\n// @ts-expect-error\nbridge.view.state?.tasks[0]?.titel;',
  );
  opal.run([tsc, "--project", folder]);
  assert.match(opal.run(["opal", "widget", "pack", folder]), /my-app@my-app-local/);
  callTool(opal, pluginOf(opal), "create_task", { title: "Stored by the plugin", projectDir: opal.home });
}

/** Uses a new installation, and leaves data in it for `checkAfterNodeChange`. */
function checkInstallation(opal) {
  for (const binary of Object.keys(manifest.bin))
    assert.equal(opal.run([binary, "--version"]).trim(), manifest.version);
  opal.withDaemons(() => {
    assert.deepEqual(JSON.parse(opal.run(["opal-bridge", "agent", "list", "--json"])), { agents: [] });
    checkLibrary(opal);
    opal.run(["opal", "run", "--name", "ann", "--", "opal", "send", "--to", "human", "--", "Sent before the change"]);
  });
  checkKit(opal);
  assert.match(opal.run(["opal", "demo"]), /opal task merge.*got the answer/s);
}

function checkAfterNodeChange(opal, path) {
  opal.path = path;
  opal.withDaemons(() => {
    assert.deepEqual(opal.json(["agent", "list"]), { agents: [] });
    assert.match(opal.run(["opal", "ledger", "search", "before"]), /Sent before the change/);
  });
  for (const server of [["opal", "widget", "serve", appOf(opal)], pluginOf(opal)])
    assert.match(callTool(opal, server, "get_app_state", { projectDir: opal.home }), /Stored by the plugin/);
}

function checkClaudeInstall(opal) {
  const { installed, path } = opal.json(["agent", "install", "claude", "--force"], { variables: registry });
  assert.ok(installed);
  assert.match(opal.run([path, "--version"]), /\(Claude Code\)/);
}

function checkMcpEntry(opal) {
  const { command, args } = JSON.parse(readFileSync(join(opal.home, ".claude.json"), "utf8")).mcpServers.opal;
  opal.withDaemons(() => assert.match(callTool(opal, [command, ...args], "opal_who"), /"caller"/));
}

/** npm 12 has compiled nothing for Node 20, so Opal must say what to do there, and neither it nor a plugin may crash. */
function checkRefusalOfNode20(opal) {
  opal.path = ownPath;
  assert.throws(() => opal.run(["opal", "who"]), {
    signal: null,
    stderr: /not built for Node 20.*Use Node 22\.14 or later.*opal-agents && npm rebuild better-sqlite3/s,
  });
  assert.throws(() => callTool(opal, pluginOf(opal), "get_app_state", { projectDir: opal.home }), {
    stderr: /This plugin needs Node 22\.16 or later/,
  });
}

async function checkWithNpm12(packageArguments, withNode) {
  const firstPath = withNode("removed", node24);
  const opal = new InstalledOpal(join(scratch, "npm-12"), firstPath);
  assert.match(opal.run(["node", "--version"]), /^v24\./);
  assert.match(opal.run(["npm", "--version"]), /^12\./);
  await opal.install(packageArguments, registry);
  checkInstallation(opal);
  checkClaudeInstall(opal);
  mkdirSync(join(opal.home, ".claude"), { recursive: true });
  opal.json(["setup", "--yes"]);
  checkMcpEntry(opal);

  rmSync(dirname(firstPath), { recursive: true });
  checkAfterNodeChange(opal, withNode("later", node22));
  checkMcpEntry(opal);
  if (process.versions.node.startsWith("20.")) checkRefusalOfNode20(opal);
}

try {
  const packageArguments = source();
  npm(["install", "--prefix", join(scratch, "npm"), "--loglevel=error", NPM_12], scratch);
  const withNode = (name, node) =>
    pathWithoutCompiler(join(scratch, name), node, join(scratch, "npm/node_modules/npm"));

  // The machine's own npm may compile SQLite for minutes on one core, so the other installation is checked meanwhile.
  const opal = new InstalledOpal(join(scratch, "own-npm"), process.env.PATH);
  const outcomes = await Promise.allSettled([
    opal.install(packageArguments),
    checkWithNpm12(packageArguments, withNode),
  ]);
  for (const { status, reason } of outcomes) if (status === "rejected") throw reason;

  opal.path = ownPath;
  checkInstallation(opal);
  assert.match(
    opal.run(["opal", "demo"], { folders: [join(checkout, "test-clis/node_modules/.bin")] }),
    /The patch wrote/,
  );
  checkAfterNodeChange(opal, withNode("node-22", node22));
  checkAfterNodeChange(opal, withNode("node-24", node24));
  console.log(
    `Installed from the ${process.argv[2] ?? "tarball"} with this npm and with npm 12: the binaries, the library, the kit and the demo work, also after a change of Node.`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
