// Twins over a store that keeps its sessions as rows in memory, and so has no file that Opal could touch.
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withStore, writeNewFile } from "../src/for-vendors.ts";
import { cleanTwins, findSession, snapshotSession, textOf, textPart, translateSession } from "../src/index.ts";

const AT = "2025-01-01T00:00:00.000Z";
const promptsIn = (steps) => [...steps].flatMap((step) => (step.type === "user" ? textOf(step.parts) : []));

/** A format whose sessions are lists of prompts in `rows`, under paths of the form `HOME/db#ID`. */
function rowFormat(agent, rows: Map<string, string[]>, { appends = true } = {}) {
  const home = (env) => env.ROWS_HOME ?? join(env.HOME, agent);
  const pathOf = (id, env) => `${home(env)}/db#${id}`;
  const stamp = (path) => (rows.has(path) ? { size: rows.get(path).length, mtimeMs: 0 } : undefined);
  const appender = {
    prepare() {},
    async stage(draft, _target, steps) {
      const prompts = promptsIn(steps);
      await writeNewFile(draft, [JSON.stringify(prompts)], () => {});
      return prompts.length;
    },
    commit(draft, path, offset, beforeWriting) {
      beforeWriting();
      rows.set(path, [...rows.get(path).slice(0, offset), ...JSON.parse(readFileSync(draft, "utf8"))]);
      return stamp(path);
    },
  };
  const store = {
    stamp,
    compare: (_path, now, recorded) => (now.size >= recorded.stamp.size ? "intact" : "rewound"),
    async create({ replacing, steps, record, env }) {
      const id = replacing?.id ?? randomUUID();
      const prompts = promptsIn(await steps({}));
      const path = pathOf(id, env);
      await record({ id, path, stamp: { size: prompts.length, mtimeMs: 0 }, end: prompts.length, pristine: true });
      rows.set(path, prompts);
    },
    appender: appends ? appender : undefined,
    remove: ({ path }) => rows.delete(path),
  };
  return withStore(() => store, {
    agent,
    home,
    stamp: (path) => (path.includes(`/${agent}`) ? stamp(path) : undefined),
    list: () => [],
    detect: () => false,
    locate: (id, env) => (rows.has(pathOf(id, env)) ? pathOf(id, env) : undefined),
    preview: () => ({}),
    holder: () => undefined,
    resumeCommand: (id) => [agent, id],
    read(path, _report, _env, { end } = {}) {
      const prompts = rows.get(path).slice(0, end);
      const entry = (text, position) => ({ type: "user", parts: [textPart(text)], origin: { at: AT, position } });
      const id = path.split("#")[1];
      return {
        id,
        cwd: "/",
        startedAt: AT,
        updatedAt: AT,
        end: prompts.length,
        tip: "",
        entries: () => prompts.map(entry),
      };
    },
  });
}

/** Two agents, `left` and `right`, of which `left` has the session `first`. */
function twoAgents(rightOptions = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "opal-rows-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const first = `${home}/left/db#first`;
  const rows = new Map([[first, ["one"]]]);
  const setting = { env: { HOME: home }, formats: [rowFormat("left", rows), rowFormat("right", rows, rightOptions)] };
  const translate = (source, to, more = {}) => translateSession({ ...setting, source, to, ...more });
  return { home, first, rows, setting, translate };
}

test("turns travel there and back once, and a rewind rewrites an untouched twin", async () => {
  const { first, rows, translate } = twoAgents();
  const twin = await translate("first", "right");
  rows.get(first).push("two", "three");
  expect(await translate("first", "right")).toMatchObject({ status: "updated", path: twin.path });
  rows.get(first).pop();
  expect(await translate("first", "right")).toMatchObject({ status: "updated", path: twin.path });
  rows.get(twin.path).push("four");
  expect(await translate(twin.sessionId, "left")).toMatchObject({ status: "updated", path: first });
  expect([...rows.values()]).toEqual(Array(2).fill(["one", "two", "four"]));
});

test("a store that cannot append gets a new twin, and cleaning removes both", async () => {
  const { first, rows, setting, translate } = twoAgents({ appends: false });
  const old = await translate("first", "right");
  rows.get(first).push("two");
  const fresh = await translate("first", "right");
  expect([rows.get(old.path), rows.get(fresh.path)]).toEqual([["one"], ["one", "two"]]);
  await cleanTwins(setting);
  expect([...rows.keys()]).toEqual([first]);
});

test("a second home inside the first gets its own twin, which a later request finds without storing secrets", async () => {
  const { home, first, rows, setting, translate } = twoAgents();
  const env = { HOME: home, ROWS_HOME: `${home}/left/second`, API_KEY: "hunter2" };
  const twin = await translate("first", "left", { env, otherEnvs: [setting.env], sameAgent: true });
  expect(twin.path.startsWith(env.ROWS_HOME)).toBe(true);
  rows.get(twin.path).push("two");
  expect(await translate("first", "left", { sameAgent: true })).toMatchObject({ status: "updated", path: first });
  expect(rows.get(first)).toEqual(["one", "two"]);
  const stored = readFileSync(join(home, ".opal/twins.db"), "latin1");
  expect(stored).toContain("ROWS_HOME");
  expect(stored).not.toContain("hunter2");
});

test("a session without a file is snapshotted in a format that has a writer", async () => {
  const { home, setting } = twoAgents();
  const writer = {
    allocate: () => ({ id: "copy", path: "/elsewhere/copy.txt" }),
    write: (_target, steps) => promptsIn(steps),
  };
  const found = findSession("first", setting.env, setting.formats);
  const snapshot = await snapshotSession(found, home, [{ writer }]);
  expect([snapshot, readFileSync(snapshot, "utf8")]).toEqual([join(home, "copy.txt"), "one"]);
});
