import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { linkFleet, makeKey, prepareSsh, startSshd } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { describe, expect } from "vitest";
import { agentIn, clientIn, cloneInto, linkBySsh, transports } from "./machines.ts";

describe.each(Object.entries(transports))("over %s", (_, link) => {
  async function pair({ world, another, need }, prepare = async (_server) => {}) {
    const server = await another();
    await cloneInto(world, server);
    await prepare(server);
    const [ann, bob] = [await agentIn(world, "ann"), await agentIn(server, "bob")];
    const { cable, laptopName } = await link(world, server, need);
    await expect.poll(() => ann.stateOf("bob@server")).toBe("online");
    await expect.poll(() => bob.stateOf(`ann@${laptopName}`)).toBe("online");
    async function unplug() {
      cable.unplug();
      await expect.poll(() => ann.stateOf("bob@server")).toBe("unreachable");
    }
    return { server, ann, bob, cable, unplug, laptopName, annThere: `ann@${laptopName}` };
  }

  test("agents of two machines are one directory, with receipts, answers and withdrawals", async ({
    world,
    another,
    need,
  }) => {
    const { server, ann, bob, annThere, laptopName } = await pair({ world, another, need });
    mkdirSync(join(server.home, "other"));
    const eve = await agentIn(server, "eve", join(server.home, "other"));
    await expect.poll(() => ann.stateOf("eve@server")).toBe("online");
    expect(await ann("who")).toMatchObject({
      agents: [{ name: "ann" }, { id: bob.id, name: "bob@server", host: "server" }],
      elsewhere: 1,
    });
    expect((await ann("send", { to: "eve@server", text: "Hi." })).error.code).toBe("reason_required");
    expect((await ann("journal", { agent: "bob@server" })).error.code).toBe("unsupported");
    expect((await ann("send", { to: "codex@server", text: "Hi." })).error.hint).toContain('"codex@server"');

    // Six times its size as JSON, and so past what NATS takes in one message.
    const awkward = `\u2028${"\u0001".repeat(262_000)}`;
    const asked = ann("send", { id: "q", to: "b@server", text: awkward, reply: true, waitMs: 20_000 });
    const [request] = (await bob("inbox", { waitMs: 20_000 })).messages;
    expect(request).toMatchObject({ id: "q", kind: "request", from: { id: ann.id, name: annThere } });
    expect(request.body === awkward).toBe(true);
    await expect.poll(async () => (await ann("receipt", { messageId: "q" })).receipt).toBe("read");
    await bob("send", { id: "a", inReplyTo: "q", text: "42" });
    expect(await asked).toMatchObject({ receipt: "answered", answer: "42" });
    await expect.poll(async () => (await bob("receipt", { messageId: "a" })).receipt).toBe("read");

    await ann("send", { id: "oops", to: "bob", text: "Withdrawn." });
    const receiptThere = async () => (await bob("messageList")).messages.find(({ id }) => id === "oops")?.receipt;
    await expect.poll(receiptThere).toBe("in_flight");
    await ann("cancel", { messageId: "oops" });
    await expect.poll(receiptThere).toBeUndefined();

    await clientIn(world)("send", { id: "h", to: "bob@server", text: "From a person." });
    expect((await bob("inbox", { waitMs: 20_000 })).messages).toMatchObject([
      { from: { name: `human@${laptopName}` } },
    ]);
    await bob("send", { inReplyTo: "h", text: "To a person." });
    expect(await clientIn(world).read()).toEqual(["To a person."]);

    await bob("profile", { name: "rob", doNotDisturbSeconds: 60 });
    await expect.poll(() => ann.stateOf("rob@server")).toBe("online");
    expect((await ann("send", { to: "rob@server", text: "Hi." })).error.code).toBe("do_not_disturb");

    const unanswered = ann("send", { to: "eve@server", text: "Well?", reason: "A test.", reply: true, waitMs: 20_000 });
    await eve.read();
    await eve.host.call("detach", { retire: true });
    expect((await unanswered).error).toMatchObject({
      code: "agent_failed",
      message: expect.stringContaining("closed"),
    });
    await expect.poll(() => ann.stateOf("eve@server")).toBeUndefined();
  });

  test("a thread has one home, and while that is out of reach mail waits and reading is unavailable", async ({
    world,
    another,
    need,
  }) => {
    const { server, ann, bob, cable, unplug, annThere } = await pair({ world, another, need });
    const { id } = await bob("threadCreate", { title: "Plan", members: [annThere] });
    await bob("threadPost", { thread: "Plan", text: "First.", notify: ["all"] });
    expect((await ann.read())[0]).toContain(id);
    expect(await ann("threadRead", { thread: "Plan" })).toMatchObject({
      posts: [{ from: { name: "bob@server" }, notified: [{ name: "ann" }], body: "First." }],
    });
    const post = { id: "p", thread: id, text: "Second.", notify: ["bob@server"], ack: 1 };
    expect([await ann("threadPost", post), await ann("threadPost", post)]).toMatchObject([{ seq: 2 }, { seq: 2 }]);
    expect((await bob("threadHistory", { thread: id })).posts[1].from).toEqual({ id: ann.id, name: annThere });
    expect((await ann("threadList")).threads).toMatchObject([{ id, host: "server", unread: 0 }]);
    expect((await ann("threadClose", { thread: id })).error.code).toBe("forbidden");
    expect((await (await agentIn(world, "outsider"))("threadRead", { thread: id })).error.code).toBe("not_found");
    expect((await clientIn(world)("threadList")).threads).toEqual([]);
    expect((await ann("threadPost", post)).notified[0].note).toMatch(/^On server: bob cannot be woken/);
    await bob("inbox");

    await unplug();
    expect((await ann("threadRead", { thread: "Plan" })).error.code).toBe("unavailable");
    expect(await ann("threadList")).toMatchObject({ threads: [], unavailable: ["server"] });
    for (const text of ["One.", "Two."])
      expect(await ann("send", { to: "bob@server", text })).toMatchObject({
        receipt: "in_flight",
        note: expect.stringContaining("down"),
      });
    await ann("send", { id: "never", to: "bob@server", text: "Withdrawn before it left." });
    await ann("cancel", { messageId: "never" });
    // An agent that is gone before its mail can leave.
    const brief = await agentIn(world, "brief");
    await brief("send", { to: "bob@server", text: "Three." });
    await brief.host.call("detach", { retire: true });
    const status = await world.opal(["link", "status"]);
    expect([status.exitCode, status.stdout]).toEqual([1, expect.stringMatching(/^server .* down +1 +3$/m)]);
    expect((await world.json(["link", "remove", (await world.json(["link", "list"])).links[0].url])).error.code).toBe(
      "conflict",
    );

    cable.plug();
    expect(await bob.read()).toEqual(["One.", "Two.", "Three."]);
    await expect.poll(async () => (await world.opal(["link", "status"])).exitCode).toBe(0);
    expect((await ann("threadRead", { thread: "Plan" })).bookmark).toBe(1);
    await expect
      .poll(async () => (await server.json(["who", "--all"])).agents.map(({ name }) => name).join())
      .not.toContain("brief");
  });

  test("a clock that is a day behind changes no deadline and no time", async ({ world, another, need }) => {
    const { ann, bob, annThere } = await pair({ world, another, need }, async (server) => {
      const skew = server.write("skew.cjs", "const { now } = Date; Date.now = () => now() - 86_400_000;");
      await server.opal(["broker", "start"], { env: { NODE_OPTIONS: `--require ${skew}` } });
    });
    const asked = bob("send", {
      id: "q",
      to: annThere,
      text: "Now?",
      reply: true,
      deadlineSeconds: 60,
      waitMs: 20_000,
    });
    await ann.read();
    await expect.poll(async () => (await bob("receipt", { messageId: "q" })).receipt).toBe("read");
    await ann("send", { inReplyTo: "q", text: "Yes." });
    expect((await asked).answer).toBe("Yes.");

    expect(
      await ann("send", { to: "bob", text: "Late.", reply: true, deadlineSeconds: 1, waitMs: 20_000 }),
    ).toMatchObject({ receipt: "expired" });
    await expect.poll(async () => (await bob("messageList")).messages[0].receipt).toBe("expired");
    expect((await ann("inbox")).messages).toEqual([]);

    await bob("threadCreate", { title: "Times", members: [annThere] });
    await bob("profile", { doNotDisturbSeconds: 600 });
    const quietUntil = async () => (await ann("who")).agents[1].doNotDisturbEndsAt;
    await expect.poll(quietUntil).toBeDefined();
    const minutesTo = (time) => Math.round((Date.parse(time) - Date.now()) / 60_000 + 100) - 100;
    expect(minutesTo(await quietUntil())).toBe(10);
    expect(minutesTo((await ann("threadShow", { thread: "Times" })).activeAt)).toBe(0);
    expect(minutesTo((await bob("threadShow", { thread: "Times" })).activeAt)).toBe(-1440);
  });

  test("a task runs on another machine only with its consent, in its clone, and within its permissions", async ({
    world,
    another,
    need,
  }) => {
    const { server, ann, unplug, laptopName } = await pair({ world, another, need });
    const order = { id: "d", mission: "say done", to: "scripted@server", waitMs: 30_000 };
    server.configure();
    expect((await ann("delegate", order)).error).toMatchObject({
      code: "consent_required",
      hint: expect.stringContaining(laptopName),
    });
    server.configure({ hosts: { [laptopName]: { delegate_in: ["~/tmp"] } } });
    expect((await ann("delegate", order)).error.code).toBe("consent_required");
    expect((await ann("delegate", { ...order, to: "scripted@nowhere" })).error.code).toBe("not_found");

    server.configure({ hosts: { [laptopName]: { delegate_in: ["~/tmp", "~/project"], permissions: "read-only" } } });
    const task = await ann("delegate", order);
    expect(task).toMatchObject({
      state: "completed",
      result: "done",
      host: "server",
      permissions: "read-only",
      owner: { name: "ann" },
    });
    expect((await ann("delegate", order)).id).toBe(task.id);
    expect((await ann("taskList")).tasks).toMatchObject([{ id: task.id }]);

    await ann("taskContinue", { taskId: task.id, mission: "hang" });
    await expect
      .poll(async () => (await server.json(["agent", "list"])).agents)
      .toMatchObject([{ cwd: server.project }]);
    expect((await ann("taskCancel", { taskId: task.id, waitMs: 30_000 })).state).toBe("cancelled");
    // The human of the owner's machine follows and controls the task too, within the owner's permissions.
    expect((await world.json(["task", "list"])).tasks).toMatchObject([{ id: task.id, host: "server" }]);
    expect(await world.json(["task", "continue", task.child, "hang"])).toMatchObject({ permissions: "read-only" });
    expect(await world.json(["task", "cancel", task.id])).toMatchObject({ cancelledBy: { name: "human" }, round: 3 });
    expect((await world.json(["task", "diff", task.id])).error.message).toContain("is on server");
    await ann("taskContinue", { taskId: task.id, mission: "say again" });
    await expect.poll(async () => (await ann("inbox")).messages.at(-1)?.body).toContain("> again");

    const own = (...flags) => world.json(["delegate", "--to", "scripted@server", ...flags, "say mine"]);
    expect((await own("--check", "true")).error.message).toContain("its own config.toml");
    const mine = await own("--wait", "--permissions", "allow");
    expect(mine).toMatchObject({ result: "mine", owner: { name: "human" }, permissions: "read-only" });
    expect((await world.json(["task", "continue", mine.id, "say more"])).round).toBe(2);

    server.configure();
    expect((await ann("taskContinue", { taskId: task.id, mission: "say more" })).error.code).toBe("consent_required");
    await unplug();
    expect((await ann("taskStatus", { taskId: task.id })).error.code).toBe("unavailable");
  });

  test("removing a link ends it on both machines, and tells those who wait", async ({ world, another, need }) => {
    const { server, ann, bob, annThere } = await pair({ world, another, need });
    const [{ url }] = (await world.json(["link", "list"])).links;
    expect((await ann("linkRemove", { link: url })).error.code).toBe("forbidden");
    expect((await ann("linkAdd", { url })).error.code).toBe("forbidden");
    const waiting = bob("send", { to: annThere, text: "Well?", reply: true, waitMs: 20_000 });
    await ann.read();
    expect(await world.json(["link", "remove", url])).toEqual({ hosts: ["server"] });
    expect((await waiting).error.message).toContain("no longer linked");
    expect(await world.json(["link", "list"])).toEqual({ links: [], hosts: [], refused: [] });
    expect((await server.json(["link", "list"])).hosts).toEqual([]);
    expect((await ann("who", { global: true, all: true })).agents).toMatchObject([{ name: "ann" }]);
  });
});

test("a machine that was removed on the far side stays out until the link is added again", async ({
  world,
  another,
  need,
}) => {
  const server = await another();
  const { laptopName } = await linkBySsh(world, server, need);
  await server.json(["link", "remove", laptopName]);
  expect((await world.json(["link", "status"])).links).toMatchObject([
    { state: "down", error: { hint: "Run `opal link add` again." } },
  ]);
  await world.json(["link", "add", "ssh://server"]);
  expect((await world.json(["link", "status"])).hosts).toMatchObject([{ name: "server", state: "up" }]);

  await server.opal(["stop"]);
  await expect
    .poll(async () => (await world.json(["link", "status"])).links[0].error?.message)
    .toContain("has been stopped");
  expect((await server.json(["broker", "status"])).running).toBe(false);
  expect(readFileSync(join(world.env.OPAL_HOME, "logs/broker.log"), "utf8")).not.toContain("unexpected");
});

test("a link that is added twice at once stays, and takes a new name with its agents", async ({
  world,
  another,
  need,
}) => {
  const server = await another();
  await agentIn(server, "bob");
  await prepareSsh(world, server, need("sshd"));
  const human = clientIn(world);
  const add = (options) => human("linkAdd", { url: "ssh://server", ...options });
  expect(await Promise.all([add(), add()])).toMatchObject([{ hosts: ["server"] }, { hosts: ["server"] }]);
  expect((await human("linkList", { probe: true })).links).toEqual([{ url: "ssh://server", state: "up" }]);
  expect((await add({ name: "ci" })).hosts).toEqual(["ci"]);
  await expect.poll(() => human.stateOf("bob@ci")).toBe("online");
  expect((await human("send", { to: "human@ci", text: "Hi." })).receipt).toBe("in_flight");
});

test("two machines may add each other, and an attempt that fails halfway costs no mail", async ({
  world,
  another,
  need,
}) => {
  const server = await another();
  const { cable, laptopName } = await linkBySsh(world, server, need);
  const back = await startSshd(world, need("sshd"), await makeKey(server, ".ssh/id_ed25519"));
  server.write(".ssh/known_hosts", `127.0.0.1 ${back.hostKeys.ed25519}`);
  const [here, there] = [clientIn(world), clientIn(server)];
  cable.unplug();
  await there("send", { to: `human@${laptopName}`, text: "Kept." });

  const url = `ssh://127.0.0.1:${back.port}`;
  // Passes on `hello` and its answer, and no more.
  const command = `sh -c 'mkfifo ~/hold; { head -n 1; cat ~/hold; } | opal "$@" | { head -n 2; : > ~/hold; }' cut`;
  expect((await there("linkAdd", { url, command })).error.code).toBe("unavailable");
  expect(await there("linkList")).toEqual({
    ...{ links: [], refused: [] },
    hosts: [{ name: laptopName, state: "down", agents: 0, waiting: 1 }],
  });

  expect((await there("linkAdd", { url })).hosts).toEqual([laptopName]);
  expect(await here.read()).toEqual(["Kept."]);
  cable.plug();
  await expect.poll(async () => (await here("linkList", { probe: true })).links[0].state).toBe("up");
  await here("send", { to: "human@server", text: "Once." });
  expect(await there.read()).toEqual(["Once."]);
});

test("late mail of a closed agent leaves its name to the one that has it now", async ({ world, another, need }) => {
  const server = await another();
  const { cable, laptopName } = await linkBySsh(world, server, need);
  const [here, there] = [clientIn(world), clientIn(server)];
  cable.unplug();
  // More than one batch.
  for (const digit of "12") await here("send", { to: "human@server", text: digit.repeat(250_000) });
  const first = await agentIn(world, "ann");
  await first("send", { to: "human@server", text: "Last words." });
  await first.host.call("detach", { retire: true });
  const second = await agentIn(world, "ann");
  cable.plug();
  await expect.poll(async () => (await there.read()).at(-1)).toBe("Last words.");
  expect((await there("who", { global: true })).agents).toMatchObject([{ id: second.id, name: `ann@${laptopName}` }]);
});

test("a folder counts as a clone from its first commit on, and until another repository takes its place", async ({
  world,
  another,
  need,
}) => {
  const server = await another();
  await cloneInto(server);
  await world.run(["git", "init"]);
  await world.run(["git", "remote", "add", "origin", "git@example.org:team/fork.git"]);
  const [ann] = [await agentIn(world, "ann"), await agentIn(server, "bob")];
  await linkBySsh(world, server, need);
  await expect.poll(() => ann.stateOf("bob@server")).toBe("online");
  const near = async () => (await ann("who")).agents.map(({ name }) => name);
  expect(await near()).toEqual(["ann"]);
  await world.run(["git", "pull", server.project]);
  expect(await near()).toEqual(["ann", "bob@server"]);
  rmSync(join(world.project, ".git"), { recursive: true });
  await cloneInto(world);
  expect(await near()).toEqual(["ann"]);
});

test("a thread joins members of two machines that know only its home", async ({ world, another, need }) => {
  const [server, third] = [await another(), await another()];
  await cloneInto(world, server, third);
  const [ann, bob, eve] = [await agentIn(world, "ann"), await agentIn(server, "bob"), await agentIn(third, "eve")];
  const { laptopName } = await linkBySsh(world, server, need);
  await linkFleet({ server, third }, need("nats-server"));
  await expect.poll(async () => (await bob("who")).agents).toHaveLength(3);
  const { id: thread } = await bob("threadCreate", { title: "Three", members: ["ann", "eve"] });
  await expect.poll(async () => (await ann("threadList")).threads).toHaveLength(1);

  await ann("threadPost", { thread, text: "For Eve.", notify: ["eve@third"] });
  expect((await eve.read())[0]).toContain(thread);
  expect((await eve("threadRead", { thread })).posts).toMatchObject([
    { from: { id: ann.id, name: `ann@${laptopName}` }, notified: [{ name: "eve" }] },
  ]);
  await eve("threadPost", { thread, text: "For all.", notify: ["all"] });
  expect((await ann.read())[0]).toContain("eve@third notified you");
  expect((await ann("send", { to: "eve@third", text: "Directly." })).error.code).toBe("not_found");
});

test("a task's branch is said to be on the machine that did it", async ({ world, another, need }) => {
  const server = await another();
  await cloneInto(world, server);
  const ann = await agentIn(world, "ann");
  const { laptopName } = await linkBySsh(world, server, need);
  server.configure({ hosts: { [laptopName]: { delegate_in: ["~/project"], permissions: "allow" } } });
  await ann.host.call("report", { state: "online", permissions: "allow" });
  const { child } = await ann("delegate", { mission: "write new.txt text", to: "scripted@server", worktree: true });
  expect((await ann.read())[0]).toMatch(/on the branch \S+, on the machine that did the task:/);
  const status = await world.opal(["task", "status", child], { env: ann.host.variables });
  expect(status.stdout).toMatch(/On the branch \S+, on server:/);
});
