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

test("of several tasks all start or none, and an agent can name no command", async ({ world }) => {
  await world.run(["git", "init"]);
  const { host } = await agentIn(world, "ann");
  const group = (size, fields = {}) =>
    host.call("delegateGroup", { mission: "Wait.", to: Array(size).fill("codex"), ...fields });
  const { tasks } = await group(8, { id: "once" });
  expect(new Set(tasks.map(({ groupId }) => groupId.length && groupId)).size).toBe(1);
  expect(await group(8, { id: "once" })).toEqual({ tasks });
  await group(2);
  await expect(group(7)).rejects.toMatchObject({ code: "capacity_exceeded" });
  await expect(group(2, { to: ["codex", "codx"] })).rejects.toMatchObject({ code: "not_found" });
  for (const fields of [{ check: "true" }, { setup: "true" }, { check: "" }, { review: "" }])
    await expect(group(2, fields)).rejects.toMatchObject({ code: "forbidden" });
  expect((await host.call("taskList", {})).tasks).toHaveLength(10);
});

test("a project's defaults apply to an agent's task, where they make sense", async ({ world }) => {
  await world.run(["git", "init"]);
  world.configure({
    project: { "~/project/": { setup: "make deps", check: "make test", review: "claude", rounds: 5 } },
  });
  const { host } = await agentIn(world, "ann");
  async function planOf(operation, input) {
    const { id } = await host.call(operation, input);
    return (await host.call("taskWork", { taskId: id })).plan;
  }
  const mission = "Wait.";
  expect(await planOf("delegate", { mission, worktree: true })).toEqual({
    setup: "make deps",
    check: "make test",
    reviewer: "claude",
    attempts: 5,
  });
  expect(await planOf("delegate", { mission })).toEqual({ check: "make test", attempts: 5 });
  expect(await planOf("delegate", { mission, readOnly: true })).toBeUndefined();
  expect(await planOf("ask", { provider: "codex", text: mission })).toBeUndefined();
});
