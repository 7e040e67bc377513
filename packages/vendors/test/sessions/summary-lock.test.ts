import { join } from "node:path";
import { tryLock } from "@opal/store";
import { expect } from "vitest";
import { test } from "./fixtures.ts";
import { claudeSession, speak } from "./trips.ts";

test("another session is translated while a model writes a summary", async ({ home }) => {
  const [slow, other] = [claudeSession(home, ["one", "two"]), claudeSession(home, ["other"])];
  const meanwhile: string[] = [];
  async function summarize() {
    meanwhile.push((await home.translate(other.path, "codex")).status);
    return "The gist.";
  }
  const { said, warnings } = await home.translate(slow.path, "codex", { keepLast: 1, summarize });
  expect(meanwhile).toEqual(["created"]);
  expect(said.slice(-3)).toEqual([expect.stringMatching(/^summary: .*The gist/s), "user: two", "assistant: re two"]);
  expect(warnings.join()).not.toContain("summary");
});

test.for([
  [1, /^summary: .*Summary 2/s, false],
  [2, /^summary: .*User: later 1/s, true],
] as const)(
  "a summary is not used for a session that has outgrown it (%i times)",
  async ([changes, summary, warned], { home }) => {
    const { path } = claudeSession(home, ["one", "two"]);
    let asked = 0;
    async function summarize() {
      if (++asked <= changes) speak(path, `later ${asked}`);
      return `Summary ${asked}`;
    }
    const { said, warnings } = await home.translate(path, "codex", { keepLast: 1, summarize });
    expect(asked).toBe(2);
    expect(said.slice(-3, -1)).toEqual([expect.stringMatching(summary), `user: later ${changes}`]);
    expect(warnings.join().includes("changed while the summary was written")).toBe(warned);
  },
);

test("a translation says that it waits for the lock, and goes on when that is free", async ({ home }) => {
  const { path } = claudeSession(home, ["one"]);
  home.save("", ".opal/twins.lock");
  const unlock = tryLock(join(home.path, ".opal/twins.lock"));
  const notices: string[] = [];
  function onWait(notice: string) {
    notices.push(notice);
    unlock?.();
  }
  expect((await home.translate(path, "codex", { onWait })).status).toBe("created");
  expect(notices).toEqual([expect.stringContaining("Waiting for another translation")]);
});
