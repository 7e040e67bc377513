import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentHost, BrokerClient, newCredential } from "@opal/client";
import { processRef } from "@opal/platform";
import { say, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";

/** An agent whose host is the test, which says what it does. */
async function hosted(world, name, cwd = world.project) {
  const host = new AgentHost(world.env, { credential: newCredential(), name, kind: "resident", provider: "test", cwd });
  onTestFinished(() => host.close());
  await host.attach();
  return {
    call: host.call,
    close: () => host.close(),
    ends: (text) => host.call("record", { activity: { type: "turn_ended", text } }),
    writes: (path) => host.call("record", { activity: { type: "file_written", path: join(cwd, path) } }),
  };
}

async function nextNotice(read) {
  let messages = [];
  await expect.poll(async () => (messages = (await read()).messages), { timeout: 20_000 }).toHaveLength(1);
  return messages[0].body.split("\n").slice(1);
}
const noticeFor = (agent) => nextNotice(() => agent.call("inbox", {}));
const codeOf = (call) => call.catch(({ code }) => code);
const entriesOf = async (world, name) =>
  (await world.json(["journal", name])).entries.map(({ type, text }) => `${type} ${text}`);

test("the real CLIs' edits reach their journals, and two on one file are one collision", async ({ world }) => {
  const providers = ["claude", "codex", "gemini"];
  const [shared, own] = [join(world.project, "shared.txt"), join(world.project, "own.txt")];
  await world.json(["observe", "subscribe", "file_collision"]);
  await Promise.all(
    providers.map((name) => world.json(["agent", "start", name, "--name", name, "--permissions", "allow"])),
  );
  for (const name of providers) {
    const path = name === "codex" ? own : shared;
    world.models[name].script([writeFile(path, `${name}\n`)], [say("Done")]);
    await world.json(["agent", "prompt", name, "--", "Write."]);
    await expect
      .poll(() => entriesOf(world, name))
      .toEqual(["turn_started Write.", `file_written ${path}`, "turn_ended Done"]);
  }
  expect(await nextNotice(() => world.json(["inbox"]))).toEqual([`- claude and gemini both wrote "${shared}"`]);
});

test("agents that watch each other are woken once, and mail's text stays out of the journal", async ({ world }) => {
  world.configure();
  for (const name of ["a", "b"]) await world.json(["agent", "start", "scripted", "--name", name]);
  const subscribe = 'call opal_observe {"action":"subscribe","events":["turn_ended"],"agent":"a"}';
  await world.json(["agent", "prompt", "b", "--", subscribe]);
  await world.json(["send", "--to", "a", "--reply", "--", `${subscribe.replace('"a"', '"b"')}\nsay Watching.`]);
  await world.json(["observe", "subscribe", "turn_ended", "permission_requested", "file_written"]);
  await expect.poll(() => entriesOf(world, "b"), { timeout: 20_000 }).toHaveLength(4);
  expect((await entriesOf(world, "b")).slice(2)).toEqual([
    "turn_started Mail from opal",
    expect.stringContaining('- a ended a turn: "Watching."'),
  ]);

  // Had the turn that the notice caused been observed, it would stand in the human's notice before these.
  await world.json(["agent", "start", "scripted", "--name", "c", "--permissions", "ask"]);
  const asking = world.json(["send", "--to", "c", "--", "write denied.txt x"]);
  expect(await nextNotice(() => world.json(["inbox"]))).toEqual(['- c asked for permission: "Write denied.txt"']);
  await asking;
  expect(await entriesOf(world, "a")).toEqual(["turn_started Mail from human", "turn_ended Watching."]);
  await world.json(["agent", "interrupt", "c"]);
  await expect.poll(async () => (await entriesOf(world, "c")).at(-1)).toMatch(/^turn_ended/);
  expect((await entriesOf(world, "c")).join()).not.toContain("file_written");
});

test("a terminal's hooks feed its journal", async ({ world }) => {
  const client = new BrokerClient({ env: world.env, evidence: null });
  onTestFinished(() => client.close());
  const terminal = { provider: "gemini", sessionId: "s", process: processRef(process.pid), cwd: world.project };
  await client.call("terminal", { ...terminal, event: { moment: "turn-start", text: "Go\n\u001b[2J" } });
  await client.call("terminal", { ...terminal, event: { moment: "tool-end", files: ["a.ts"], subagent: false } });
  await client.call("terminal", { ...terminal, event: { moment: "session-end" } });
  expect((await world.opal(["journal", "gemini"])).stdout.replace(/ \S+Z /g, "")).toBe(
    `1  turn_started\n> Go\n> \\u001b[2J\n2  file_written\n> ${world.project}/a.ts`,
  );
});

test("a burst is one notice, even across a restart, and filters and once hold", async ({ world }) => {
  const [ann, bob] = [await hosted(world, "ann"), await hosted(world, "bob")];
  const observe = (...args) => world.as("eve", ["observe", ...args]);
  await observe("subscribe", "file_written", "file_collision", "--agent", "ann", "--path", "src/[id]*.ts");
  await observe("subscribe", "turn_ended", "--once");
  mkdirSync(join(world.project, "src"));
  const file = join(world.project, "src/[id].ts");
  writeFileSync(file, "");
  symlinkSync(file, join(world.project, "link"));
  await Promise.all([ann.writes("src/[id].ts"), ann.writes("src/[id].ts"), ann.writes("src/i.ts")]);
  await Promise.all([bob.writes("link"), bob.ends("First\n- forged line"), bob.ends("Second")]);
  for (const agent of [ann, bob]) agent.close();
  await world.json(["broker", "stop"]);

  expect(await nextNotice(() => world.as("eve", ["inbox"]))).toEqual([
    `- ann wrote "${file}" (2 times)`,
    `- ann and bob both wrote "${file}"`,
    '- bob ended a turn: "First - forged line"',
  ]);
  const { subscriptions } = await observe("list");
  expect(subscriptions).toMatchObject([{ agent: { name: "ann" }, path: "src/[id]*.ts" }]);
  expect((await world.as("mal", ["observe", "unsubscribe", subscriptions[0].id])).error.code).toBe("not_found");
  await observe("unsubscribe", subscriptions[0].id);
  expect((await observe("list")).subscriptions).toEqual([]);
});

test("a subscriber that is away comes back to one bounded notice, and hears nothing twice", async ({ world }) => {
  const [ann, eve, probe] = [await hosted(world, "ann"), await hosted(world, "eve"), await hosted(world, "probe")];
  for (const each of [eve, probe]) await each.call("subscribe", { events: ["file_written", "turn_ended"] });
  await ann.ends("One");
  await noticeFor(probe);
  await Promise.all(Array.from({ length: 70 }, (_, index) => ann.writes(`${index}`)));
  expect((await noticeFor(probe))[0]).toBe(`- ann wrote "${world.project}/0"`);
  const lines = await noticeFor(eve);
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([
    65,
    '- ann ended a turn: "One"',
    "- 7 more, which the journals have",
  ]);
});

test("a journal is paged within its bounds, tells of gaps, and stays in its project", async ({ world }) => {
  const [other, secret] = ["other", "secret"].map((name) => join(world.home, name));
  for (const folder of [other, secret]) mkdirSync(folder);
  world.configure({ projects: { exclude: [secret] } });
  const [ann, far, spy] = [
    await hosted(world, "ann"),
    await hosted(world, "far", other),
    await hosted(world, "spy", secret),
  ];
  await Promise.all([spy.ends("classified"), ann.writes("../secret/classified")]);
  for (let batch = 0; batch < 101; batch++) await Promise.all(Array.from({ length: 100 }, () => ann.ends("x")));
  await Promise.all(Array.from({ length: 20 }, () => ann.ends("字".repeat(5000))));

  const read = (page) => ann.call("journal", { agent: "ann", ...page });
  expect(await read({ after: 0, limit: 2 })).toMatchObject({
    entries: [{ seq: 121 }, { seq: 122 }],
    missed: 120,
    next: 122,
    more: true,
  });
  const page = await read({ after: 10_100 });
  expect([page.entries.length, page.next, page.more, page.missed]).toEqual([10, 10_110, true, 0]);
  expect(await read({ limit: 1 })).toMatchObject({ entries: [{ seq: 10_120 }], next: 10_120, more: false });

  expect(await codeOf(far.call("journal", { agent: "ann" }))).toBe("forbidden");
  expect(await codeOf(far.call("subscribe", { agent: "ann", events: ["turn_ended"] }))).toBe("forbidden");
  expect((await world.json(["journal", "spy"])).error.message).toContain("excluded");
  for (const agent of [ann, far, spy]) agent.close();
  await world.json(["broker", "stop"]);
  expect(readFileSync(join(world.env.OPAL_HOME, "broker.db")).includes("classified")).toBe(false);
});

test("a subscription that could never fire, or one too many, is refused, and an expired one is gone", async ({
  world,
}) => {
  const ann = await hosted(world, "ann");
  const subscribe = (more) => ann.call("subscribe", { events: ["turn_ended"], ...more });
  await world.as("shell", ["who"]);
  const refused = [{ agent: "shell" }, { agent: "ann" }, { path: "*" }, { ttlSeconds: 7 * 86_400 + 1 }];
  expect(await Promise.all(refused.map((each) => codeOf(subscribe(each))))).toEqual([
    "unsupported",
    ...Array(3).fill("invalid_input"),
  ]);

  expect(await subscribe({ id: "s", ttlSeconds: 1 })).toEqual(await subscribe({ id: "s", ttlSeconds: 1 }));
  await expect.poll(async () => (await ann.call("subscriptionList", {})).subscriptions).toEqual([]);
  await Promise.all(Array.from({ length: 16 }, () => subscribe({})));
  expect(await codeOf(subscribe({}))).toBe("capacity_exceeded");
});

test("retention erases journals, news and artifacts, and spares a subscription in force", async ({ world }) => {
  world.configure({ broker: { retention_days: 1 / 86_400 } });
  const [ann, eve] = [await hosted(world, "ann"), await hosted(world, "eve")];
  await eve.call("subscribe", { events: ["turn_ended"] });
  await eve.call("subscribe", { events: ["file_written"], path: "ephemeral", ttlSeconds: 1 });
  await ann.ends("ephemeral");
  const { ref } = await ann.call("artifactPublish", { id: "p", title: "ephemeral", text: "ephemeral" });
  const onDisk = () =>
    ["broker.db", "broker.db-wal"].some((name) => readFileSync(join(world.env.OPAL_HOME, name)).includes("ephemeral"));
  expect(onDisk()).toBe(true);

  await expect.poll(onDisk, { timeout: 20_000 }).toBe(false);
  expect(await codeOf(ann.call("artifactRead", { ref }))).toBe("not_found");
  expect(await eve.call("journal", { agent: "ann", after: 0 })).toMatchObject({ entries: [], missed: 1, next: 1 });
  expect((await eve.call("subscriptionList", {})).subscriptions).toHaveLength(1);
});
