import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseAnswer, promptText, requestDetails, requestWithCommand } from "@opal/cli/requests";
import { programCommand } from "@opal/core";
import { openTerminal } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { Requests } from "../src/agents/requests.ts";
import { serve } from "./http-client.ts";

const request = (fields) => ({ requestId: "r", title: "Call", ...fields });

test("a command is shown whole, and cannot move the cursor, hide text or pass for Opal's words", () => {
  const long = "x".repeat(5000);
  const command = `echo ${long}\nAllow a: ls? \u001b[2K\r\u202e\u200b`;
  expect(requestDetails(request({ command, input: { command } }))).toEqual([
    `  $ echo ${long}`,
    "  > Allow a: ls? \\u001b[2K\\u000d\\u202e\\u200b",
  ]);
});

test("an edit is shown as a diff, and overwriting and deleting are said in words", () => {
  const changes = [
    { path: "a.ts", action: "edit", diff: "@@ -1 +1 @@\n-old\n+new\n" },
    { path: "b.ts", action: "overwrite", diff: "+all" },
    { path: "c\n.ts", action: "delete" },
  ];
  expect(requestWithCommand("a", request({ changes, input: { raw: 1 }, scopes: ["session"] })).split("\n")).toEqual([
    "Call",
    "  Edits the file a.ts",
    "  │ @@ -1 +1 @@",
    "  │ -old",
    "  │ +new",
    "  Overwrites the existing file b.ts",
    "  │ +all",
    "  Deletes the file c\\u000a.ts",
    "  opal agent approve a r [--session | --deny [--reason TEXT]]",
  ]);
});

test("any other call is shown by its input, unless its title has all of that", () => {
  expect(requestDetails(request({ input: { to: "ann" } }))).toEqual(["  │ {", '  │   "to": "ann"', "  │ }"]);
  expect(requestDetails(request({ title: "Fetch example.org", input: { url: "example.org" } }))).toEqual([]);
});

test("the prompt takes only the answers that it offers", () => {
  const offered = request({ scopes: ["session"] });
  expect(promptText("a", offered)).toBe("Allow a: Call? [y/s/N] ");
  expect(["Y", "s", "a", "", "no", "n, Use pnpm", "not sure"].map((answer) => parseAnswer(answer, offered))).toEqual([
    { decision: "allow" },
    { decision: "allow", scope: "session" },
    undefined,
    { decision: "deny" },
    { decision: "deny" },
    { decision: "deny", reason: "Use pnpm" },
    undefined,
  ]);
});

test("a scope that the request offers reaches the driver and the log", async ({ world }) => {
  const events = [];
  const requests = new Requests("workspace", {
    log: async (event) => void events.push(event),
    location: { env: world.env, cwd: world.project },
    now: Date.now,
    timeoutMs: () => 600_000,
    onChange() {},
  });
  const call = { callId: "c", kind: "execute", title: "make", command: "make", scopes: ["session"] };
  const answer = requests.permit({ call, turnId: "t", withdrawn: new AbortController().signal });
  const [{ requestId, command }] = requests.open;
  expect(command).toBe("make");
  expect(() => requests.decide(requestId, { decision: "allow", scope: "always" })).toThrow(/does not offer/);
  requests.decide(requestId, { decision: "allow", scope: "session" });
  expect(await answer).toEqual({ allowed: true, scope: "session" });
  expect(events.at(-1).data).toEqual({ requestId, decision: "allow", scope: "session", by: "client" });
});

test("an answer that does not fit leaves the request open, and a denial's reason is recorded", async ({
  world,
  need,
}) => {
  need("tmux");
  const { json, start } = await serve(world);
  await start({ name: "a" });
  const script = `printf 'write a.txt x\\nwrite b.txt x' | ${programCommand("opal").join(" ")} agent prompt a; sleep 600`;
  const screen = await openTerminal(world, ["bash", "-c", script]);
  await expect.poll(screen.text).toContain("Write a.txt? [y/s/N]");
  const [{ requestId }] = (await json("/v1/agents/a")).openRequests;
  const { token } = await json("/v1/agents/a/tokens", { body: {} });
  const refusal = async (body, headers = {}) =>
    (await json(`/v1/agents/a/permissions/${requestId}`, { body, headers })).error.code;
  expect(await refusal({ decision: "allow", scope: "always" }, { authorization: `Bearer ${token}` })).toBe("forbidden");
  expect(await refusal({ decision: "deny", scope: "session" })).toBe("invalid_input");
  expect(await refusal({ decision: "allow", reason: "Why not" })).toBe("invalid_input");
  const approve = (...flags) => world.json(["agent", "approve", "a", ...flags]);
  expect((await approve("--always")).error).toMatchObject({
    code: "unsupported",
    hint: expect.stringContaining("still open"),
  });
  expect((await approve("--reason", "No")).error.code).toBe("invalid_usage");

  await approve("--deny", "--reason", "Wrong file");
  await expect.poll(screen.text).toContain("Write b.txt? [y/s/N]");
  await screen.type("n Wrong again");
  await screen.keys("Enter");
  const reasons = async () =>
    (await json("/v1/agents/a/events")).events.flatMap(({ type, data }) =>
      type === "permission/result" ? data.reason : [],
    );
  await expect.poll(reasons).toEqual(["Wrong file", "Wrong again"]);
  expect(existsSync(join(world.project, "a.txt"))).toBe(false);
});
