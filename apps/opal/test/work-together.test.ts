import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { say, shell } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const TEST = `const assert = require("node:assert");
assert.match(require("node:fs").readFileSync(".env", "utf8"), /API_TOKEN/);
require("node:fs").writeFileSync("report.txt", "ran");
const { parse } = require("./parser.js");
assert.equal(parse(require("sample")), require("./expected.js"), "the parser does not trim");
`;

test("Claude Code and Codex take one mission unasked, and the one that passes is reviewed and merged", async ({
  world,
}) => {
  const git = gitIn(world);
  const read = (name) => readFileSync(join(world.project, name), "utf8");
  const manifest = { name: "app", scripts: { test: "node test.js" }, dependencies: { sample: "file:sample" } };
  world.write(".gitconfig", "[user]\nname = Pat\nemail = pat@example.com\n");
  world.write(".npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\npackage-lock=false\n");
  world.write("project/package.json", JSON.stringify(manifest));
  world.write("project/sample/package.json", JSON.stringify({ name: "sample", version: "1.0.0" }));
  world.write("project/sample/index.js", 'module.exports = " a ";\n');
  world.write("project/parser.js", "exports.parse = (text) => text;\n");
  world.write("project/test.js", TEST);
  world.write("project/notes.md", "Committed.\n");
  world.write("project/.gitignore", ".env\nnode_modules/\n");
  world.write("project/.worktreeinclude", ".env\n");
  await git("init");
  await git("add", ".");
  await git("commit", "--message", "Start");
  world.write("project/.env", "API_TOKEN=not-for-git\n");
  world.write("project/notes.md", "Uncommitted.\n");
  world.write("project/expected.js", 'module.exports = "a";\n');
  const uncommitted = await git("status", "--porcelain");

  const parser = (method) => shell(`echo 'exports.parse = (text) => text.${method}();' >parser.js`);
  const { claude, codex } = world.models;
  claude.script([parser("trimEnd")], [say("Done.")], [parser("trim")], [say("The parser now trims its input.")]);
  codex.fallback = ({ prompt, result }) => {
    const isReview = prompt.includes("Review another agent's work");
    if (result === undefined) return [isReview ? shell("cat parser.js; touch spoiled") : parser("trimStart")];
    return [say(isReview ? JSON.stringify({ approved: true, findings: "It trims both ends." }) : "It is fixed.")];
  };

  const flags = ["--with-changes", "--setup", "npm install", "--check", "npm test", "--rounds", "2"];
  const order = ["--to", "claude,codex", ...flags, "--review", "codex", "--wait", "--json", "Make the parser trim."];
  const { stdout, stderr, exitCode } = await world.opal(["delegate", ...order]);
  expect(exitCode, stdout + stderr).toBe(0);
  const [winner, loser] = JSON.parse(stdout).tasks;
  expect(winner).toMatchObject({
    provider: "claude",
    state: "completed",
    result: "The parser now trims its input.",
    check: { passed: true, attempts: 2 },
    review: { provider: "codex", approved: true, findings: "It trims both ends." },
    changes: { files: ["parser.js"] },
    denied: [],
  });
  expect(loser).toMatchObject({
    provider: "codex",
    state: "failed",
    check: { passed: false, attempts: 2, output: expect.stringContaining("the parser does not trim") },
    changes: { files: ["parser.js"] },
    denied: [],
  });
  expect([winner.warnings, loser.warnings, loser.review]).toEqual([undefined, undefined, undefined]);
  for (const { child } of [winner, loser])
    expect(JSON.stringify(await world.json(["agent", "events", child]))).not.toContain("permission/request");
  expect(claude.requests[2].prompt).toMatch(/^> .*the parser does not trim/m);
  const review = codex.requests.findLast(({ prompt }) => prompt.includes("Review another agent's work"));
  expect(review.prompt).toContain("> +exports.parse = (text) => text.trim();");
  expect(review.prompt).not.toMatch(/not-for-git|Uncommitted|report\.txt/);
  expect(review.result).toContain("text.trim()");

  const merge = await world.opal(["task", "merge", winner.id]);
  expect(merge.exitCode, merge.stderr).toBe(0);
  expect(read("parser.js")).toContain("text.trim()");
  expect(await git("show", "--name-only", "--format=%an")).toBe("Pat\n\nparser.js");
  expect([await git("status", "--porcelain"), read("notes.md")]).toEqual([uncommitted, "Uncommitted.\n"]);
  expect(await git("show", `${loser.changes.branch}:parser.js`)).toContain("trimStart");
  expect(await git("log", "--all", "--format=%h", "--", ".env")).toBe("");
  await world.json(["task", "drop", loser.id]);
  const worktrees = join(world.env.OPAL_HOME, "worktrees");
  expect(existsSync(worktrees) ? readdirSync(worktrees) : []).toEqual([]);
});
