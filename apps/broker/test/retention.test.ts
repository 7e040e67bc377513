import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { connectAsHuman, seed } from "./past.ts";

const DAY = 86_400_000;
const PATIENCE = { timeout: 30_000 };

/** A backup that is being made may be renamed at any moment. */
function textOf(path) {
  try {
    return readFileSync(path, "latin1");
  } catch (error) {
    if (error.code === "ENOENT") return "";
    throw error;
  }
}

/** The database, its journal and its backup, as `grep` would see them. */
const onDisk = ({ env }) =>
  readdirSync(env.OPAL_HOME)
    .filter((name) => name.startsWith("broker.db"))
    .map((name) => textOf(join(env.OPAL_HOME, name)))
    .join("");

test("after seven days nothing of a message is left in the files, and the newer ones stay", async ({ world }) => {
  await seed(world, Date.now() - 8 * DAY, (send, clock, store) => {
    // The index leaves out the start that a word shares with the one before it, so the mark is at the end.
    const words = (index, mark) => `${index}${mark} `.repeat(index % 50 ? 1 + (index % 23) : 900);
    const seqs = Array.from({ length: 3000 }, (_, index) => send("alice", "gone", words(index, "xsecret")));
    for (const seq of seqs) store.messages.markRead(seq, "a-turn-id-that-makes-the-row-grow");
    store.replays.once({ scope: "alice", operation: "send", id: "call-xsecret" }, {}, () => ({}));
    store.agents.bind(store.agents.byName("gone").id, { sessionId: "session-xsecret" });
    send("alice", "away", "unread xsecret", "lost");
    clock.time += 2 * DAY;
    store.agents.bind(store.agents.byName("alice").id, {});
    for (let index = 0; index < 500; index++) send("alice", "away", words(index, "xkept"));
  });
  expect(onDisk(world)).toContain("xsecret");

  const client = connectAsHuman(world);
  await client.call("who", {});
  await expect.poll(() => onDisk(world).match(/xsecret/g)?.length, PATIENCE).toBeUndefined();

  expect((await client.call("ledgerSearch", { query: "7xsecret" })).hits).toEqual([]);
  expect((await client.call("ledgerSearch", { query: "7xkept" })).hits).toHaveLength(1);
  expect((await client.call("who", { all: true })).agents.map(({ name }) => name)).toEqual(["alice", "away"]);
  expect((await world.as("alice", ["inbox"])).messages).toMatchObject([
    {
      kind: "notice",
      inReplyTo: "lost",
      body: "Your message lost has expired: away had not read it when it was purged.",
    },
  ]);
  expect((await world.as("gone", ["ledger", "search"])).hits).toEqual([]);
});

test("a running broker purges threads too at the configured age, but no open request", async ({ world }) => {
  world.configure({ broker: { retention_days: 3 / 86_400 } });
  await world.json(["agent", "start", "scripted", "--name", "ann"]);
  await world.opal(["run", "--name", "bob", "--", "true"]);
  await world.json(["send", "--to", "bob", "--reply", "--timeout", "0", "--id", "open", "--", "Still there?"]);
  const thread = await world.as("bob", ["thread", "create", "--title", "On 1xsecret", "--member", "ann"]);
  await world.as("bob", ["thread", "post", thread.id, "--", "2xsecret"]);
  expect((await world.json(["ledger", "search", "2xsecret"])).hits).toHaveLength(1);

  await expect.poll(() => onDisk(world).match(/\dxsecret/g), PATIENCE).toBeNull();
  expect((await world.json(["ledger", "read", "open"])).text).toBe("Still there?");
});

test("one old message among many leaves no word in the index", async ({ world }) => {
  await seed(world, Date.now() - 8 * DAY, (send, clock, store) => {
    send("alice", "bob", "XSECRET");
    clock.time += 2 * DAY;
    for (let index = 0; index < 500; index++) send("alice", "bob", "kept");
    while (store.ledgerIndex.catchUp());
  });
  // Only the index has it in lower case.
  expect(onDisk(world)).toContain("xsecret");
  await world.json(["broker", "start"]);
  await expect.poll(() => onDisk(world).match(/xsecret/gi), PATIENCE).toBeNull();
});

test("mail to the human stays for as long as it is unread", async ({ world }) => {
  await seed(world, Date.now() - 9 * DAY, (send, _clock, store) => {
    send("alice", "human", "Still unread");
    store.messages.markRead(send("alice", "human", "1xsecret"), null);
  });
  await world.json(["broker", "start"]);
  await expect.poll(() => onDisk(world).match(/xsecret/g), PATIENCE).toBeNull();
  expect((await world.json(["inbox"])).messages).toMatchObject([{ body: "Still unread" }]);
});

test("old snapshots are purged, and the user's own files beside them stay", async ({ world }) => {
  const [snapshot, own] = [crypto.randomUUID(), "holiday"].map((name) =>
    dirname(world.write(`.opal/snapshots/${name}/file`, "")),
  );
  for (const folder of [snapshot, own]) utimesSync(folder, 1, 1);
  await world.json(["broker", "start"]);
  await expect.poll(() => existsSync(snapshot)).toBe(false);
  await world.json(["broker", "stop"]);
  expect(existsSync(own)).toBe(true);
});
