import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { expect, vi } from "vitest";
import { Registry } from "../../../session/src/twins/registry.ts";
import { jsonl, line, test } from "./fixtures.ts";
import { cleanTwins, translateSession, twinAhead } from "./operations.ts";
import { claudeSession, openInClaude, saidIn, speak, sync, turns } from "./trips.ts";

async function twins(home) {
  const claude = claudeSession(home, ["one"]);
  return { claude, codex: await home.translate(claude.id, "codex") };
}

test("any number of trips appends each turn once, under the same ids, and leaves earlier bytes alone", async ({
  home,
}) => {
  const trip = fc.record({
    side: fc.constantFrom("claude", "codex"),
    count: fc.integer({ min: 0, max: 2 }),
    named: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(trip, { minLength: 2, maxLength: 6 }), async (trips) => {
    const { claude, codex } = await twins(home);
    const sides = { claude, codex: { id: codex.sessionId, path: codex.path } };
    const texts = ["one"];
    for (const { side, count, named } of trips) {
      const { id, path } = sides[side];
      const before = readFileSync(path, "utf8");
      const source = named ? id : sides[side === "claude" ? "codex" : "claude"].id;
      expect(await home.translate(source, side, { sameAgent: true })).toMatchObject({
        sessionId: id,
        said: turns(...texts),
      });
      expect(readFileSync(path, "utf8").startsWith(before)).toBe(true);
      for (let turn = 0; turn < count; turn++) speak(path, texts[texts.push(`turn ${texts.length}`) - 1]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 15 });
});

test("when both sides have moved on, it forks and says so", async ({ home }) => {
  const { claude, codex } = await twins(home);
  speak(claude.path, "here");
  speak(codex.path, "there");
  const fork = await home.translate(claude.id, "codex");

  expect(fork).toMatchObject({
    status: "created",
    said: turns("one", "here"),
    warnings: [expect.stringContaining("forks now"), expect.anything()],
  });
  expect(saidIn(codex.path)).toEqual(turns("one", "there"));
  const other = await home.translate(codex.sessionId, "claude");
  expect([other.sessionId === claude.id, other.said, other.lines.at(-1).customTitle]).toEqual([
    false,
    turns("one", "there"),
    "Fork: one",
  ]);
  expect(await sync(home)).toEqual({ unchanged: 2 });
});

test("a session that is open is not written to; its process is named, and a fork can be had", async ({ home }) => {
  const { claude, codex } = await twins(home);
  speak(codex.path, "two");
  openInClaude(home, claude.id);

  expect(await twinAhead(claude.id, home)).toEqual({ agent: "codex", sessionId: codex.sessionId });
  expect(await twinAhead(codex.sessionId, home)).toBeUndefined();
  await expect(home.translate(codex.sessionId, "claude")).rejects.toMatchObject({
    code: "session_open",
    message: expect.stringContaining(`process ${process.pid}`),
  });
  expect(await home.translate(codex.sessionId, "claude", { fork: true })).toMatchObject({
    status: "created",
    said: turns("one", "two"),
  });
  expect(saidIn(claude.path)).toEqual(turns("one"));
  expect(await sync(home)).toEqual({ unchanged: 1 });
});

test("a lock file that a killed Codex left does not count as open", async ({ home }) => {
  const { claude, codex } = await twins(home);
  home.save("", `.codex/thread-writer-locks/${codex.sessionId}.lock`);
  speak(claude.path, "two");
  expect(await home.translate(claude.id, "codex")).toMatchObject({ status: "updated", said: turns("one", "two") });
});

test("after a rewind an untouched twin is written anew, and one that was used is left as a fork", async ({ home }) => {
  const claude = claudeSession(home, ["one", "wrong"]);
  const codex = await home.translate(claude.id, "codex");
  speak(claude.path, "right", 1);
  expect(await home.translate(claude.id, "codex")).toMatchObject({
    sessionId: codex.sessionId,
    said: turns("one", "right"),
  });

  speak(codex.path, "mine");
  await sync(home);
  appendFileSync(codex.path, jsonl([line("event_msg", { type: "thread_rolled_back", num_turns: 1 })]));
  expect(await home.translate(codex.sessionId, "claude")).toMatchObject({
    status: "created",
    said: turns("one", "right"),
  });
  expect(saidIn(claude.path).at(-1)).toBe("assistant: re mine");
});

test("a turn that is half written crosses once it is whole, and a torn target is continued on a new line", async ({
  home,
}) => {
  const { claude, codex } = await twins(home);
  speak(codex.path, "two");
  const whole = readFileSync(codex.path);
  appendFileSync(claude.path, '{"type":"user","mess');
  for (const size of [whole.length - 20, whole.length - 1, whole.length]) {
    writeFileSync(codex.path, whole.subarray(0, size));
    await sync(home);
  }
  const back = await home.translate(claude.id, "codex", { copy: true });
  expect(back.said).toEqual(turns("one", "two"));
});

test.for([0, 0.5, 1])(
  "an append that was cut off after %d of its bytes is finished, not repeated",
  async (share, { home }) => {
    const { claude, codex } = await twins(home);
    speak(codex.path, "two");
    const { size } = statSync(claude.path);
    const save = Registry.prototype.save;
    let intended = false;
    const dying = vi.spyOn(Registry.prototype, "save").mockImplementation(function (conversation, ...others) {
      if (intended) throw new Error("killed");
      intended = Boolean(conversation.pending);
      return save.call(this, conversation, ...others);
    });
    await expect(translateSession({ source: codex.path, to: "claude", env: home.env })).rejects.toThrow("killed");
    dying.mockRestore();
    truncateSync(claude.path, size + Math.floor((statSync(claude.path).size - size) * share));

    expect(await home.translate(codex.sessionId, "claude")).toMatchObject({
      sessionId: claude.id,
      said: turns("one", "two"),
    });
    expect(await sync(home)).toEqual({ unchanged: 1 });
  },
);

test("a twin that was deleted, cut or damaged is replaced, and the original is not taken to have changed", async ({
  home,
}) => {
  const claude = claudeSession(home, ["one", "two"]);
  const damages = [
    (path) => rmSync(path),
    (path) => truncateSync(path, readFileSync(path, "utf8").indexOf("re one")),
    (path) => writeFileSync(path, readFileSync(path, "utf8").replace('"input_text","text"', "#".repeat(19))),
  ];
  for (const damage of damages) {
    damage((await home.translate(claude.id, "codex")).path);
    expect(await sync(home, { force: true })).toEqual({ created: 1 });
    expect((await home.translate(claude.id, "codex")).said).toEqual(turns("one", "two"));
  }
  expect(saidIn(claude.path)).toEqual(turns("one", "two"));
});

test.for(["level", "behind", "ahead"])(
  "an original saved with CRLF and a BOM while %s keeps its twin",
  async (state, { home }) => {
    const { claude, codex } = await twins(home);
    speak(codex.path, "two");
    await sync(home);
    const texts = state === "level" ? ["one", "two"] : ["one", "two", "three"];
    if (state !== "level") speak(state === "ahead" ? claude.path : codex.path, "three");
    writeFileSync(claude.path, `\ufeff${readFileSync(claude.path, "utf8").replaceAll("\n", "\r\n")}`);

    expect(await sync(home)).toEqual(state === "level" ? { unchanged: 1 } : { updated: 1 });
    expect(saidIn(codex.path)).toEqual(turns(...texts));
    expect((await home.translate(claude.id, "codex", { copy: true })).said).toEqual(turns(...texts));
  },
);

test.for(["two", "re two"])("an original that is cut before %j never costs its twin a turn", async (text, { home }) => {
  const claude = claudeSession(home, ["one", "two"]);
  const codex = await home.translate(claude.id, "codex");
  truncateSync(claude.path, readFileSync(claude.path, "utf8").indexOf(`"${text}"`));

  expect((await cleanTwins({ env: home.env })).removed).toEqual([]);
  expect(await sync(home)).toEqual({ created: 1 });
  expect(saidIn(codex.path)).toEqual(turns("one", "two"));
  expect((await home.translate(codex.sessionId, "claude")).said).toEqual(turns("one", "two"));
});

test("an archived twin is left by sync, and gets a successor when one is asked for", async ({ home }) => {
  const { claude, codex } = await twins(home);
  const archived = home.save(readFileSync(codex.path, "utf8"), `.codex/archived_sessions/${basename(codex.path)}`);
  rmSync(codex.path);
  speak(claude.path, "two");
  expect(await sync(home)).toEqual({ unchanged: 1 });
  expect(await home.translate(claude.id, "codex")).toMatchObject({ status: "created", said: turns("one", "two") });
  expect(saidIn(archived)).toEqual(turns("one"));
});
