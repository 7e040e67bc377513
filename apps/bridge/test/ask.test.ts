import { existsSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@opal/core";
import { openTerminal } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";

const agents = async (world) => (await world.json(["agent", "list"])).agents;
const made = (world, ...names) => names.filter((name) => existsSync(join(world.project, name)));

test("ask joins its text and its input, streams the answer, refuses what nobody can allow, and closes", async ({
  world,
}) => {
  world.configure();
  expect(await world.opal(["ask", "scripted", "Review", "this:"], { input: "a diff\n" })).toMatchObject({
    exitCode: 0,
    stdout: "Review this:\n\na diff",
  });
  expect((await world.opal(["ask", "scripted", "write a.txt x"])).stderr).toContain(
    "no terminal to ask in: Write a.txt",
  );
  expect(await world.opal(["ask", "scripted", "exit"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("code 3"),
  });
  expect((await world.opal(["ask", "scripted"])).exitCode).toBe(2);
  expect([made(world, "a.txt"), await agents(world)]).toEqual([[], []]);
});

test("--read-only is a policy, an empty pipe is remarked on, and an agent's name is no provider", async ({ world }) => {
  world.configure();
  const start = ["agent", "start", "scripted", "--name", "builder", "--read-only"];
  expect((await world.json(start)).permissions).toBe("read-only");
  const [both, named, piped] = await Promise.all([
    world.json([...start, "--permissions", "allow"]),
    world.json(["ask", "builder", "Hello"]),
    world.run(["sh", "-c", 'true | "$@" ask scripted --read-only Hello', "sh", ...programCommand("opal")]),
  ]);
  expect(both.error.code).toBe("invalid_usage");
  expect(named.error.hint).toContain("opal agent prompt builder");
  expect(piped).toMatchObject({ stdout: "Hello", stderr: expect.stringContaining("Nothing was piped in") });
});

test("in a terminal it asks inline even with piped input, takes no type-ahead for an answer, and stops on Ctrl-C", async ({
  world,
  need,
}) => {
  need("tmux");
  world.configure();
  const opal = programCommand("opal").join(" ");
  const screen = await openTerminal(world, [
    "bash",
    "-c",
    `trap : INT; read go; printf 'write a.txt x\\nwrite b.txt x\\nsay waiting\\nhang' | ${opal} ask scripted; echo "exit $?"; sleep 60`,
  ]);
  await screen.keys("Enter", "y", "Enter");
  await expect.poll(screen.text).toContain("Write a.txt? [y/s/N]");
  await screen.keys("n", "Enter");
  await expect.poll(screen.text).toContain("Write b.txt? [y/s/N]");
  await screen.keys("y", "Enter");
  await expect.poll(screen.text).toContain("waiting");
  await screen.keys("C-c");

  await expect.poll(screen.text).toMatch(/stopped early: interrupted.\s+exit 1/);
  expect([made(world, "a.txt", "b.txt"), await agents(world)]).toEqual([["b.txt"], []]);
});
