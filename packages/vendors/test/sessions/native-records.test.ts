import { basename } from "node:path";
import { expect } from "vitest";
import { assistant, chain, item, message, png, result, test, use, user } from "./fixtures.ts";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

test("Claude Code gets whole envelopes of no real model, and nothing that its UI would crash on", async ({ home }) => {
  const { lines } = await home.toClaude([
    message("user", "go"),
    item({ type: "custom_tool_call", id: "ctc_1", call_id: "c", name: "tool", input: "text" }),
    item({ type: "custom_tool_call_output", call_id: "c", output: "ok" }),
  ]);
  const [, call, answer, marker] = lines;
  expect(call).toMatchObject({
    uuid: expect.stringMatching(UUID),
    message: {
      id: expect.stringMatching(/^msg_/),
      type: "message",
      model: "<synthetic>",
      stop_reason: "tool_use",
      usage: { input_tokens: 0, output_tokens: 0 },
      content: [{ input: { input: "text" } }],
    },
  });
  expect(answer).toMatchObject({ type: "user", parentUuid: call.uuid, message: { content: [{ tool_use_id: "c" }] } });
  expect(answer).not.toHaveProperty("toolUseResult");
  expect(marker).toMatchObject({ type: "last-prompt", leafUuid: answer.uuid });
});

test("Codex gets its own file name and times, short call ids and no item ids", async ({ home }) => {
  const long = `a|${"b".repeat(81)}`;
  const { lines, path } = await home.toCodex(
    chain(
      user("go", { timestamp: "2025-03-04T06:06:07+01:00" }),
      assistant([use(long, "X", {})]),
      user([result(long, "ok")]),
    ),
  );
  expect(basename(path)).toMatch(/^rollout-2025-03-04T05-06-07-\w{8}-\w{4}-7\w{3}-\w{4}-\w{12}\.jsonl$/);
  expect(new Set(lines.map(({ timestamp }) => timestamp))).toEqual(new Set(["2025-03-04T05:06:07.000Z"]));
  const items = lines.filter(({ type }) => type === "response_item").map(({ payload }) => payload);
  expect(items.filter((each) => "id" in each)).toEqual([]);
  expect(items[1].call_id).toMatch(/^[\w-]{1,64}$/);
  expect(items[2].call_id).toBe(items[1].call_id);
});

test("a search that the API ran itself becomes an ordinary call", async ({ home }) => {
  const found = [{ type: "web_search_result", title: "T", url: "https://example.com" }];
  const blocks = [
    { ...use("x:1", "web_search", { query: "q" }), type: "server_tool_use" },
    { ...result("x:1", found), type: "web_search_tool_result" },
  ];
  const { said } = await home.toCodex(chain(user("go"), assistant(blocks)));
  expect(said.slice(1)).toEqual(['web_search {"query":"q"}', "result: T https://example.com"]);
});

test("blank text goes, and half an emoji is mended", async ({ home }) => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: png() } };
  const { said, lost } = await home.toCodex(
    chain(user([image, { type: "text", text: "" }]), assistant(" "), assistant("a\ud83d")),
  );
  expect([said, lost]).toEqual([["user: <image>", "assistant: a\ufffd"], { blank_text: 2, broken_character: 1 }]);
});

test("projects whose folders of transcripts have one name keep their own paths", async ({ home }) => {
  for (const [at, cwd] of ["/p/외주/app", "/p/개인/app"].entries()) {
    const source = home.save(chain(user("go", { cwd })), `.claude/projects/-p----app/s${at}.jsonl`);
    expect((await home.translate(source, "codex")).lines[0].payload.cwd).toBe(cwd);
  }
});
