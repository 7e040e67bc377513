// Starts an MCP server, calls one of its tools, and prints the result. It fails if the tool does.
//   node scripts/call-tool.js '{"command": …, "args": […]}' TOOL '{…}'
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [server, name, input] = process.argv.slice(2);
const client = new Client({ name: "package-check", version: "1" });
await client.connect(new StdioClientTransport({ ...JSON.parse(server), env: process.env }));
try {
  const { isError, content, structuredContent = {} } = await client.callTool({ name, arguments: JSON.parse(input) });
  const text = [...content.map((part) => part.text), JSON.stringify(structuredContent)].join("\n");
  if (isError) throw new Error(text);
  console.log(text);
} finally {
  await client.close();
}
