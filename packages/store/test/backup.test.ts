import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HUMAN, SYSTEM } from "@opal/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { Backup } from "../src/backup.ts";
import { Database } from "../src/database.ts";
import { inspectDatabase, openBridgeStore, openBrokerStore, repairDatabase, TwinStore } from "../src/index.ts";

const FORMAT = ["CREATE TABLE notes (text TEXT NOT NULL)"];
const PAGE_BYTES = 4096;

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "opal-backup-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const add = (db, text) => db.write(() => db.run("INSERT INTO notes VALUES (?)", text));

function notesIn(path) {
  const db = new Database(path, FORMAT, { readonly: true });
  const notes = db.all("SELECT text FROM notes").map(({ text }) => text);
  db.close();
  return notes;
}

test("a private backup follows each change within a minute, and an idle database has no timer", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const path = join(scratchFolder(), "test.db");
  const db = new Database(path, FORMAT);
  await new Backup(db).renew();
  expect(vi.getTimerCount()).toBe(0);

  await add(db, "new");
  expect(notesIn(`${path}.backup`)).toEqual([]);
  vi.advanceTimersByTime(60_000);
  await expect.poll(() => notesIn(`${path}.backup`)).toEqual(["new"]);
  expect(vi.getTimerCount()).toBe(0);
  expect(statSync(`${path}.backup`).mode & 0o777).toBe(0o600);
});

test.for([
  ["small", 20],
  ["large", 2000],
])("a %s database that is damaged does not take the place of its backup", async ([, count]) => {
  const folder = scratchFolder();
  const path = join(folder, "test.db");
  const sound = new Database(path, FORMAT);
  await Promise.all(Array.from({ length: count }, () => add(sound, "x".repeat(3000))));
  await new Backup(sound).close();
  sound.close();
  writeFileSync(path, readFileSync(path).fill(0xff, 5 * PAGE_BYTES, 6 * PAGE_BYTES));

  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const damaged = new Database(path, FORMAT);
  await new Backup(damaged).close();
  damaged.close();
  expect(logged.mock.calls).toEqual([[expect.stringContaining("was not backed up")]]);
  expect(notesIn(`${path}.backup`)).toHaveLength(count);
  expect(readdirSync(folder)).toEqual(["test.db", "test.db.backup"]);
});

test("a closed agent's secrets leave the bridge's backup at once", async () => {
  const home = scratchFolder();
  const store = openBridgeStore(home, Date.now, () => 100);
  const backup = store.keepBackup();
  const agent = {
    id: "a",
    name: "a",
    credential: null,
    sessionId: "s",
    tree: null,
    launchInfo: {},
    totals: {},
    createdAt: 1,
  };
  const key = await store.write(() => store.residents.add({ ...agent, settings: { token: "hush" } }));
  await backup.renew();
  const holders = () => readdirSync(home).filter((name) => readFileSync(join(home, name)).includes("hush"));
  expect(holders()).toContain("bridge.db.backup");

  await store.write(() => store.residents.save({ ...agent, key, settings: {}, closedAt: 2 }));
  store.dropJournal();
  expect(holders()).toEqual([]);
  await backup.close();
  store.close();
});

test("an emptied twins.db is refused until it is repaired", () => {
  const home = scratchFolder();
  new TwinStore(home).close();
  writeFileSync(join(home, "twins.db"), "");
  expect(() => new TwinStore(home)).toThrow(/emptied/);
  expect(repairDatabase(home, "twins")).toMatchObject({ salvaged: false, backedUpAt: undefined });
  expect(new TwinStore(home).files()).toEqual([]);
});

test("whichever page is destroyed, a repair keeps all that was backed up, and reports any other loss", async () => {
  const home = scratchFolder();
  const path = join(home, "broker.db");
  const bodies = Array.from({ length: 12 }, (_, index) => `${index} `.padEnd(index % 3 ? 900 : 6000, "x"));
  const store = openBrokerStore(home, Date.now);
  const post = (body) =>
    store.write(() =>
      store.messages.add({ id: body.slice(0, 2), senderId: SYSTEM.id, recipientId: HUMAN.id, kind: "message", body }),
    );
  await Promise.all(bodies.slice(0, 6).map(post));
  await store.keepBackup().close();
  await Promise.all(bodies.slice(6).map(post));
  store.close();
  copyFileSync(path, join(home, "sound"));

  const pages = statSync(path).size / PAGE_BYTES;
  let lossless = 0;
  for (let page = 0; page < pages; page++) {
    writeFileSync(path, readFileSync(join(home, "sound")).fill(0, page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
    const { incomplete } = repairDatabase(home, "broker");
    expect(inspectDatabase(home, "broker").version).toBe(1);
    const repaired = openBrokerStore(home, Date.now);
    const found = [...repaired.messages.unread(HUMAN.id, "in_flight")].map(({ body }) => body);
    repaired.close();
    expect(found.slice(0, 6), `page ${page}`).toEqual(bodies.slice(0, 6));
    expect(found.filter((body) => !bodies.includes(body))).toEqual([]);
    if (found.length === bodies.length) lossless++;
    else expect(incomplete, `page ${page}`).toContain("messages");
  }
  expect(lossless).toBeGreaterThan(pages * 0.75);
});
