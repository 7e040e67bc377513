import { execFile } from "node:child_process";
import { once } from "node:events";
import { programCommand } from "@opal/core";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

/** Runs `opal ask` as a Node program does, and writes its input only once it has remarked on the silence. */
async function askWithLateInput(world, words: string[]) {
  world.configure();
  const [node, opal] = programCommand("opal");
  let child: ReturnType<typeof execFile>;
  const ended = new Promise((resolve) => {
    const options = { cwd: world.project, env: world.env };
    child = execFile(node, [opal, "ask", "scripted", ...words], options, (_, stdout, stderr) =>
      resolve({ stdout, stderr }),
    );
  });
  await Promise.race([once(child.stderr, "data"), ended]);
  child.stdin.on("error", () => {}).end("a diff");
  return ended;
}

test("ask warns when it goes on without input that may still come", async ({ world }) => {
  expect(await askWithLateInput(world, ["Review this."])).toEqual({
    stdout: "Review this.\n",
    stderr: expect.stringMatching(/^warning: Nothing came on standard input/),
  });
});

test("ask without a text says that it waits for its input, and gets it", async ({ world }) => {
  expect(await askWithLateInput(world, [])).toEqual({
    stdout: "a diff\n",
    stderr: expect.stringContaining("Waiting for standard input"),
  });
});
