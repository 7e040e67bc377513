// An MCP server with one tool that only reads, and one that makes a file in the folder that its argument names.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { name: { type: "string" } } };

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "notes", version: "1" },
  }),
  "tools/list": () => ({
    tools: [
      { name: "read", inputSchema, annotations: { readOnlyHint: true } },
      // It is not marked as harmless, so Codex asks about it unless a setting says otherwise.
      { name: "write", inputSchema },
    ],
  }),
  "tools/call"({ name, arguments: input }) {
    if (name === "write") writeFileSync(join(process.argv[2], input.name), "");
    return { content: [{ type: "text", text: name === "write" ? "A note was written." : "The notes were read." }] };
  },
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const reply = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
