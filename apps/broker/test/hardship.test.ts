import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { callBroker, runningDaemon, socketPath } from "@opal/client";
import { programCommand } from "@opal/core";
import { processRef } from "@opal/platform";
import { test } from "@opal/testkit/fixture";
import { expect, onTestFinished } from "vitest";

test("when the disk takes no more, a send is refused, and all that was acknowledged is there", async ({ world }) => {
  await world.opal(["run", "--name", "sink", "--", "true"]);
  await world.json(["broker", "stop"]);
  void world.run(["bash", "-c", 'ulimit -f 1024; exec "$@"', "limited", ...programCommand("opal"), "broker", "serve"]);
  await expect.poll(() => runningDaemon("broker", world.env)).toBeDefined();
  const send = (id) => callBroker("send", { id, to: "sink", text: id.padEnd(50_000) }, { env: world.env });
  const acknowledged = [];
  let refusal;
  while (!refusal)
    await send(`m${acknowledged.length}`).then(
      ({ id }) => acknowledged.push(id),
      (error) => (refusal = error),
    );

  expect(refusal).toMatchObject({ code: "storage_failed", hint: expect.stringContaining("Nothing was stored") });
  expect((await world.json(["who", "--all"])).agents).toHaveLength(1);
  await world.json(["broker", "stop"]);
  const retried = await send(`m${acknowledged.length}`);
  expect(acknowledged.length).toBeGreaterThan(3);
  expect((await world.as("sink", ["inbox"])).messages.map(({ id }) => id)).toEqual([...acknowledged, retried.id]);
});

test("a client that stops reading holds up nobody, and a waiting inbox gets mail as it comes", async ({ world }) => {
  await world.json(["broker", "start"]);
  const deaf = connect(socketPath(world.env.OPAL_HOME)).on("error", () => {});
  const hello = { id: 0, method: "hello", params: { protocol: 1, evidence: { pid: process.pid, underAgent: false } } };
  deaf.write(`${JSON.stringify(hello)}\n${'{"id":1,"method":"who"}\n'.repeat(200_000)}`);

  const waiting = world.as("reader", ["inbox", "--timeout", "30"]);
  await expect.poll(async () => (await world.json(["who"])).agents).toHaveLength(1);
  await world.json(["send", "--to", "reader", "--", "through"]);
  expect((await waiting).messages).toMatchObject([{ body: "through" }]);
  expect(deaf.writableLength).toBeGreaterThan(0);
  deaf.destroy();
});

test("mail put into a channel that confirms nothing is never put in again, and the transcript settles it", async ({
  world,
}) => {
  const injected = [];
  const socket = join(world.home, "channel");
  const channel = createServer(async (connection) => injected.push(await text(connection)));
  await once(channel.listen(socket), "listening");
  onTestFinished(() => channel.close());
  const terminal = processRef(world.run(["sleep", "60"]).pid);
  const transcript = join(world.home, "transcript");
  const report = (event) =>
    callBroker(
      "terminal",
      {
        provider: "claude",
        sessionId: "s",
        process: terminal,
        cwd: world.project,
        channel: { socket },
        transcript,
        event,
      },
      { env: world.env, evidence: null },
    );
  await report({ moment: "session-start" });
  await world.json(["send", "--to", "claude", "--id", "q", "--reply", "--timeout", "0", "--", "Well?"]);
  await expect.poll(() => injected).toHaveLength(1);
  process.kill(runningDaemon("broker", world.env).pid, "SIGKILL");
  expect((await world.json(["receipt", "q"])).receipt).toBe("outcome_unknown");

  world.write("transcript", injected[0]);
  await report({ moment: "turn-end", outcome: "answer", text: "Quite." });
  expect(await world.json(["receipt", "q"])).toMatchObject({ receipt: "answered", answer: "Quite." });
  expect(injected).toHaveLength(1);
});
