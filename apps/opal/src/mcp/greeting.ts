// Every session of an agent starts `opal mcp`, and most never call a tool. Loading the server costs several times as
// much as Node's own start. So the greeting, the requests with which a host opens a session, is answered from a
// recording of the server's earlier answers, and the server is loaded at the first message that needs it.
import { PassThrough, Writable } from "node:stream";
import { holdChunks } from "@opal/cli";
import { jsonLine } from "@opal/core";
import { vendors } from "@opal/vendors";
import { Recording } from "./recording.ts";

interface Message {
  id?: string | number;
  method?: string;
  params?: { protocolVersion?: unknown; clientInfo?: { name?: unknown }; cursor?: unknown };
  result?: object;
  error?: { code: number };
}

/** The server's answers to these requests depend on nothing but its build. */
const FIXED_METHODS = /^(server\/discover|ping|(tools|prompts|resources|resources\/templates)\/list)$/;
const METHOD_NOT_FOUND = -32601;

function parsed(line: Buffer): Message {
  try {
    return JSON.parse(line.toString()) ?? {};
  } catch {
    return {};
  }
}

/** The name under which the answer to a request is recorded. It is undefined if the request is no part of a greeting. */
function keyOf({ id, method = "", params }: Message): string | undefined {
  if (id === undefined) return undefined;
  if (method !== "initialize") return FIXED_METHODS.test(method) && !params?.cursor ? method : undefined;
  // A host without hooks joins the broker through the server, which therefore has to start at once.
  const client = String(params?.clientInfo?.name);
  const hasHooks = [...vendors.values()].some(({ mcpClientName }) => mcpClientName && client.startsWith(mcpClientName));
  return hasHooks ? `initialize ${params?.protocolVersion}` : undefined;
}

/** Serves Opal's tools on the standard streams. The promise settles once the server is loaded, if it ever is. */
export async function serveMcp(): Promise<void> {
  holdChunks();
  const { stdin, stdout } = process;
  // A host that has closed its end of the pipe has gone.
  stdout.on("error", () => process.exit());
  const recording = new Recording(process.env);
  /** The server gets every message, since it must know the host. Its answers to these requests have been given already. */
  const answered = new Set<Message["id"]>();
  const toRecord = new Map<Message["id"], string>();

  const input = new PassThrough();
  const output = new Writable({
    write(line: Buffer, _encoding, done) {
      const { id, method, result, error } = answered.size || toRecord.size ? parsed(line) : {};
      // A message with a method is a request of the server's own, whose ids are counted separately.
      if (!method && answered.delete(id)) return done();
      const key = !method && toRecord.get(id);
      if (key && toRecord.delete(id) && (result || error?.code === METHOD_NOT_FOUND))
        recording.add(key, { result, error });
      stdout.write(line, () => done());
    },
  });

  await new Promise<void>((loadServer) => {
    let unread = Buffer.alloc(0);
    function readGreeting(chunk: Buffer): void {
      unread = Buffer.concat([unread, chunk]);
      for (let end = unread.indexOf("\n"); end !== -1; end = unread.indexOf("\n")) {
        const line = unread.subarray(0, end + 1);
        const message = parsed(line);
        const key = keyOf(message);
        if (!key && message.method !== "notifications/initialized") {
          stdin.off("data", readGreeting).off("end", endInput);
          input.write(unread);
          stdin.pipe(input);
          loadServer();
          return;
        }
        const answer = key && recording.answerTo(key);
        if (answer) {
          answered.add(message.id);
          stdout.write(jsonLine({ jsonrpc: "2.0", id: message.id, ...answer }));
        } else if (key) {
          toRecord.set(message.id, key);
          loadServer();
        }
        unread = unread.subarray(end + 1);
        input.write(line);
      }
    }
    const endInput = () => input.end();
    stdin.on("data", readGreeting).on("end", endInput);
  });
  await (await import("./server.ts")).startServer(input, output);
}
