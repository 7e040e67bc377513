import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const heard = (model) => model.requests.at(-1).history.filter(({ type }) => type !== "system");
const codex = ["codex", "exec", "-s", "workspace-write", "--skip-git-repo-check", "--json"];
const claude = ["claude", "--output-format", "json", "-p"];

const script = [
  call(
    "exec",
    `text(await tools.apply_patch("*** Begin Patch\\n*** Add File: a.txt\\n+alpha\\n*** End Patch\\n"));
     text(await tools.exec_command({ cmd: "wc -c < a.txt; exit 3", login: false }));`,
  ),
];
const nativeCalls = ({ project }) => [
  { name: "Write", input: { file_path: join(project, "a.txt"), content: "alpha\n" } },
  { type: "result", text: expect.stringContaining("Success") },
  { name: "Bash", input: { command: "wc -c < a.txt; exit 3" } },
  { type: "result", text: expect.stringMatching(/^Exit code 3\s+6\s*$/) },
];

test("a twin resumes under Codex's default model, and what its scripts ran goes back as native calls", async ({
  world,
}) => {
  const { session_id } = JSON.parse((await world.run([...claude, "one"])).stdout);
  const twin = await world.json(["session", "translate", session_id, "--to", "codex"]);
  world.models.codex.script(script, [say("second")]);
  await world.run([...codex, "resume", twin.sessionId, "two"]);
  expect(heard(world.models.codex).slice(0, 4)).toMatchObject([
    { text: "one" },
    { text: "OK" },
    { text: "two" },
    { name: "exec" },
  ]);

  await world.json(["session", "translate", twin.sessionId, "--to", "claude"]);
  await world.run([...claude, "three", "--resume", session_id]);
  expect(heard(world.models.claude).slice(-7)).toMatchObject([
    { text: "two" },
    ...nativeCalls(world),
    { text: "second" },
    { text: "three" },
  ]);
});

test("a session of Codex's own in code mode crosses, and both agents resume from a checkpoint", async ({ world }) => {
  world.models.codex.script([say("first")], script, [say("second")]);
  const { thread_id } = JSON.parse((await world.run([...codex, "one"])).stdout.split("\n")[0]);
  await world.run([...codex, "resume", thread_id, "two"]);
  const summary = (of) => ({ type: "user", text: expect.stringContaining(of) });

  const twin = await world.json(["session", "translate", thread_id, "--to", "claude", "--keep-last", "1"]);
  await world.run([...claude, "three", "--resume", twin.sessionId]);
  expect(heard(world.models.claude)).toMatchObject([
    summary("User: one\nAssistant: first"),
    { text: "two" },
    ...nativeCalls(world),
    { text: "second" },
    { text: "three" },
  ]);

  await world.json(["session", "translate", twin.sessionId, "--to", "codex", "--keep-last", "1"]);
  await world.run([...codex, "resume", thread_id, "four"]);
  expect(heard(world.models.codex)).toMatchObject([
    summary("User: two\nAssistant: second"),
    { text: "three" },
    { text: "OK" },
    { text: "four" },
  ]);
});

test("a rollout that repeats its images in every compaction is streamed", async ({ world }) => {
  const path = join(world.home, "large.jsonl");
  const append = (type, payload) => appendFileSync(path, `${JSON.stringify({ type, payload })}\n`);
  const prompt = (content) => ({ type: "message", role: "user", content: [content] });
  append("session_meta", { id: "large", cwd: world.project });
  append("response_item", prompt({ text: "go" }));
  const replacement_history = [prompt({ image_url: `data:image/png;base64,${"A".repeat(900_000)}` })];
  for (let at = 0; at < 130; at++) append("compacted", { message: `summary ${at}`, replacement_history });
  const env = { NODE_OPTIONS: "--max-old-space-size=64" };
  const twin = await world.json(["session", "translate", path, "--to", "claude"], { env });
  expect(readFileSync(twin.path, "utf8")).toContain("summary 129");
});
