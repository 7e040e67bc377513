// An ACP agent that cannot load sessions. It runs each line of its prompt that starts with RUN in a shell,
// and answers with the prompt, so that a test can see what it was told.
import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let folder;

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: {} }),
  "session/new"({ cwd }) {
    folder = cwd;
    return { sessionId: randomUUID() };
  },
  async "session/prompt"({ sessionId, prompt }) {
    const text = prompt.map((block) => block.text).join("");
    for (const [, command] of text.matchAll(/^RUN (.*)$/gm))
      await new Promise((resolve) => exec(command, { cwd: folder }, resolve));
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
    send({ method: "session/update", params: { sessionId, update } });
    return { stopReason: "end_turn" };
  },
};

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) send({ id, result: (await methods[method]?.(params)) ?? {} });
  })
  .on("close", () => process.exit());
