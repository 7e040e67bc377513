import { test } from "@opal/testkit/fixture";
import { expect } from "vitest";
import { agentIn } from "./machines.ts";

test("an agent may have 16 tasks at work, and all together 48", async ({ world }) => {
  // A host's own connection starts no bridge, so the tasks stay queued.
  const delegate = ({ host }) =>
    host.call("delegate", { mission: "Wait." }).then(
      ({ state }) => state,
      ({ code, message }) => `${code}: ${message}`,
    );
  for (const name of ["ann", "bob", "cat"]) {
    const owner = await agentIn(world, name);
    expect(await Promise.all(Array.from({ length: 17 }, () => delegate(owner)))).toEqual([
      ...Array(16).fill("queued"),
      "capacity_exceeded: An agent may have 16 tasks at work.",
    ]);
  }
  expect(await delegate(await agentIn(world, "dan"))).toBe("capacity_exceeded: At most 48 tasks may be at work.");
});

test("a worktree outside a repository is refused at once", async ({ world }) => {
  const ann = await agentIn(world, "ann");
  // A plain client would delegate from the folder of this test process, which is in a repository.
  await expect(ann.host.call("delegate", { mission: "Wait.", worktree: true })).rejects.toMatchObject({
    code: "conflict",
    message: expect.stringContaining("needs a git repository"),
  });
  expect((await ann("taskList")).tasks).toEqual([]);
});

test("its child's name will do for a task's id, to its owner and the human", async ({ world }) => {
  const [ann, bob] = await Promise.all([agentIn(world, "ann"), agentIn(world, "bob")]);
  const { id, child } = await ann.host.call("delegate", { mission: "Wait." });
  expect((await world.json(["task", "status", child])).id).toBe(id);
  expect((await bob("taskStatus", { taskId: child })).error.code).toBe("not_found");
  expect(await ann.host.call("taskCancel", { taskId: child })).toMatchObject({ id, state: "stopping" });
});
