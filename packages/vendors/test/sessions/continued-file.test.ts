import { appendFileSync } from "node:fs";
import { say } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { formatOf } from "../../../session/src/formats.ts";
import { repair } from "../../../session/src/repair.ts";
import { Report } from "../../../session/src/report.ts";
import { builtInFormats } from "../../src/formats.ts";

const start = {
  claude: ["claude", "-p", "one", "--output-format", "json"],
  codex: ["codex", "exec", "--skip-git-repo-check", "--json", "one"],
};
const resume = {
  claude: (id) => ["claude", "-p", "three", "--resume", id],
  codex: (id) => ["codex", "exec", "resume", "--skip-git-repo-check", id, "three"],
};

test.for(["claude", "codex"])(
  "the real %s goes on from a turn appended to its own session",
  async (agent, { world }) => {
    const { env, project } = world;
    const format = formatOf(agent, builtInFormats);
    const report = new Report();
    world.models[agent].script([say("first")]);
    const [, id] = /"(?:session|thread)_id":"(.+?)"/.exec((await world.run(start[agent])).stdout);
    const path = format.locate(id, env);
    const session = format.read(path, report, env);

    const origin = { at: new Date().toISOString(), position: 0 };
    const entries = [
      { type: "user", parts: [{ type: "text", text: "two" }] },
      { type: "call", id: "c", tool: { kind: "shell", command: "ls" } },
      { type: "result", id: "c", outcome: { parts: [{ type: "text", text: "a.ts" }], failed: false } },
      { type: "assistant", text: "second" },
    ].map((body) => ({ ...body, origin }));
    const target = { ...session, path, cwd: project, title: "t", after: session.tip };
    appendFileSync(path, [...format.writer.write(target, repair(entries, report), report, env)].join(""));

    await world.run(resume[agent](id));
    const history = world.models[agent].requests.at(-1).history.filter(({ type }) => type !== "system");
    expect(history.map((each) => each.text?.trim() ?? each.id)).toEqual([
      "one",
      "first",
      "two",
      "c",
      "a.ts",
      "second",
      "three",
    ]);
  },
);
