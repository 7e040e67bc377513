import { spawn } from "node:child_process";
import { Duplex } from "node:stream";
import { clip } from "@opal/core";

/**
 * Runs a `ProxyCommand` until `over` is aborted. When the command ends, the stream fails with the end of its error
 * output.
 */
export function runProxy(command: string, agentSocket: string | undefined, over: AbortSignal): Duplex {
  // The command is often `ssh -W`, which needs the SSH agent too.
  const env = { ...process.env, ...(agentSocket && { SSH_AUTH_SOCK: agentSocket }) };
  const proxy = spawn("/bin/sh", ["-c", `exec ${command}`], { env, signal: over });
  const stream = new Duplex({
    read() {},
    write: (chunk, _encoding, done) => void proxy.stdin.write(chunk, () => done()),
  });
  let said = "";
  proxy.stdout.on("data", (chunk) => stream.push(chunk));
  proxy.stderr.on("data", (chunk) => {
    said = (said + chunk).slice(-2000);
  });
  proxy.on("close", () => stream.destroy(new Error(`its ProxyCommand ended. ${clip(said.trim(), 400)}`.trim())));
  // An error that comes before ssh2 listens would end the broker.
  for (const each of [proxy, proxy.stdin, stream]) each.on("error", () => {});
  return stream;
}
