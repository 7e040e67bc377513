#!/usr/bin/env node
import { isMainThread } from "node:worker_threads";
import { runProgram } from "@opal/cli";
import { translatorCommands } from "./commands.ts";
import { mcpCommands } from "./mcp/commands.ts";

// A server runs this program in a worker thread to search sessions: see `listSessionsInWorker`.
if (!isMainThread) void import("./browsing/worker.ts").then(({ serveSearch }) => serveSearch());
else
  void runProgram(
    "opal-translator",
    "Moves a session to another vendor's agent, and back.",
    translatorCommands,
    mcpCommands,
  );
