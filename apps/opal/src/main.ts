#!/usr/bin/env node
// An agent runs `opal hook` and `opal mcp` in every session, so these two start without the parser of the command line.
const [command, ...words] = process.argv.slice(2);
const [provider, flag] = words;
const skipEdits = flag === "--skip-edits";

const runOpal = async () => (await import("./program.ts")).runOpal();

async function start(): Promise<void> {
  // The full program explains why Opal does not run on Windows.
  if (process.platform === "win32") return runOpal();
  if (command === "hook" && provider && !provider.startsWith("-") && words.length === (skipEdits ? 2 : 1))
    return (await import("@opal/broker/hook")).handleHook(provider, { skipEdits });
  if (command === "mcp" && !words.length) return (await import("./mcp/greeting.ts")).serveMcp();
  return runOpal();
}

start().catch((error) => {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
});
