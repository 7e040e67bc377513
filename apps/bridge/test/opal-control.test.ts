import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { escalatedShell, homes, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { controlsOpal } from "../src/agents/opal-control.ts";
import { serve } from "./http-client.ts";

const place = { env: { HOME: "/home/ann" }, cwd: "/home/ann/app" };
const call = (fields) => ({ callId: "c", kind: "execute", name: "tool", title: "A title that was cut…", ...fields });
const isMarked = (command, where = place) => controlsOpal(call({ input: { command } }), where);
const edit = (path, content = "") => call({ kind: "edit", paths: [path], input: { content } });

test("commands that would control Opal are marked, however they are wrapped", () => {
  const commands = [
    "opal agent approve builder",
    'tmux new-window -d "opal agent approve builder"',
    "tmux send-keys -t 0 opal Space consent Enter",
    "tmux new-window 'opal send bob yes'",
    `sh -c 'bash -lc "o\\"p\\"al con\\\nsent"'`,
    "env -i HOME=/home/ann /usr/local/bin/opal consent",
    "npx -y opal-agents@latest consent",
    "node dist/opal.js ask claude --permissions allow go",
    "opal-bridge stop",
    "opal-broker consent",
    "./other-name agent approve builder",
    '"$BIN" consent',
    "$(which opal) ui",
    `python3 -c 'import subprocess; subprocess.run(["opal", "consent"])'`,
    ["opal", "agent", "token", "builder"],
    'curl -H "authorization: Bearer $(cat ~/.opal/bridge.token)" localhost',
    "find / -name command.token",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is a shell's variable
    'echo x >>"${HOME}/.opal/config.toml"',
    "sed -i s/a/b/ $OPAL_HOME/config.toml",
    "cd && cd .opal && vi config.toml",
    "cp x ../.opal/worktrees/../config.toml",
  ];
  expect(commands.filter((command) => !isMarked(command))).toEqual([]);
  expect(isMarked("tee '/srv/my state/config.toml'", { ...place, env: { OPAL_HOME: "/srv/my state" } })).toBe(true);
});

test("an agent's ordinary work is not marked", () => {
  const commands = [
    "npm test",
    "opal who",
    'opal send bob "Please stop, I approve of it."',
    "opal delegate --to codex 'Add a consent form'",
    "cat config.toml ~/.codex/config.toml ~/.opal-notes",
    "git -C ~/.opal/worktrees/t1 diff",
    "tmux new-window 'npm run dev'",
    "gh pr review --approve",
  ];
  expect(commands.filter((command) => isMarked(command))).toEqual([]);
  expect(controlsOpal(edit("src/a.ts"), { ...place, cwd: "/home/ann/.opal/worktrees/t1" })).toBe(false);
  expect(controlsOpal(edit("README.md", "See ~/.opal/config.toml."), place)).toBe(false);
});

test("an edit in Opal's home is marked, also through a link, and so is a script that would approve", ({ world }) => {
  const here = { env: world.env, cwd: world.project };
  mkdirSync(world.env.OPAL_HOME, { recursive: true });
  symlinkSync(world.env.OPAL_HOME, join(world.project, "settings"));
  const edits = [
    edit(join(world.env.OPAL_HOME, "config.toml")),
    edit("settings/config.toml"),
    edit("build.sh", "#!/bin/sh\nopal agent approve builder"),
  ];
  expect(edits.map((each) => controlsOpal(each, here))).toEqual([true, true, true]);
});

test.for(homes)(
  "in $home, the mark is on the event, on the open request and in the lists",
  async ({ prepare }, { world }) => {
    prepare(world);
    const { start, json } = await serve(world);
    // The title is cut before the part that matters.
    const command = `tmux -S ./no-server new-window -n ${"x".repeat(300)} "opal agent approve builder"`;
    world.models.codex.script([escalatedShell(command)], [say("No.")]);
    await start({ provider: "codex", name: "builder" });
    const prompting = world.opal(["agent", "prompt", "builder", "Go"]);
    const open = async () => (await json("/v1/agents/builder")).openRequests;
    await expect.poll(open).toMatchObject([{ controlsOpal: true }]);
    expect((await world.opal(["agent", "status", "builder"])).stdout).toContain("[controls Opal] ");
    const { events } = await json("/v1/agents/builder/events");
    expect(events.find(({ type }) => type === "permission/request").data.controlsOpal).toBe(true);
    await world.json(["agent", "approve", "builder", "--deny"]);
    expect((await prompting).stderr).toMatch(/may be able to act as you.*permission: \[controls Opal\] /s);
  },
);

test("neither the help nor a mistyped command tells an agent how to approve", async ({ world }) => {
  const output = async (args, env = {}) => {
    const { stdout, stderr } = await world.opal(args, { env });
    return `${stdout}${stderr}`;
  };
  for (const args of [
    ["agent", "--help"],
    ["agent", "aprove"],
    ["complete", "--", "agent", ""],
  ]) {
    expect(await output(args)).toContain("approve");
    expect(await output(args, { CLAUDECODE: "1" })).not.toContain("approve");
  }
});
