// macOS's `ps` and `lsof` are played by scripts that print output in the form of their manual pages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { macOs } from "../src/macos.ts";
import { processesOf } from "../src/processes.ts";

const START = "Thu Dec  3 09:05:01 2026";
const { pid, ppid } = process;
const self = { pid, startedAt: "Thu Dec 3 09:05:01 2026" };
const TABLE = `Ss 1 0 1 ${START}\nS+ ${ppid} 1 ${ppid} ${START}\nR+ ${pid} ${ppid} ${ppid} ${START}`;

/** `ps` and `lsof` are the bodies of shell scripts. `calls` lists the arguments of each run. */
function standIn({ ps = `echo "${TABLE}"`, lsof = "exit 1", ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "opal-platform-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, "calls");
  writeFileSync(log, "");
  function script(name, body) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} $1" >> ${log}\n${body}\n`, { mode: 0o755 });
    return join(folder, name);
  }
  const system = macOs({ ps: script("ps", ps), lsof: script("lsof", lsof), timeoutMs: 30_000, ...options });
  return { ...processesOf(system), calls: () => readFileSync(log, "utf8").split("\n").filter(Boolean) };
}

const psWith = (listing) => `if [ "$1" = -A ]; then echo "${TABLE}"; else echo "${listing}"; fi`;

test("one table, read without blocking, answers all the lookups of an operation", async () => {
  const { refreshProcesses, lineage, isRunning, processRef, calls } = standIn();
  await refreshProcesses();
  expect([...lineage(pid)].map((each) => each.pid)).toEqual([pid, ppid].filter((each) => each > 1));
  expect(processRef(pid)).toEqual(self);
  expect(isRunning({ pid, startedAt: "Wed Dec 2 08:00:00 2026" })).toBe(false);
  expect(calls()).toEqual(["ps -A"]);
});

test("a process that ends or starts after the table was read is seen to", async () => {
  const { refreshProcesses, processRef, isRunning, untilEnded } = processesOf(macOs({ timeoutMs: 30_000 }));
  await refreshProcesses();
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const ref = processRef(child.pid);
  expect(isRunning(ref)).toBe(true);
  expect(await untilEnded([ref], 0)).toBe(false);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(isRunning(ref)).toBe(false);
});

test("a zombie does not count as running", () => {
  expect(standIn({ ps: `echo "Ss 1 0 1 ${START}"; echo "Z ${pid} 1 1 ${START}"` }).isRunning(self)).toBe(false);
});

test("a ps that cannot start, or prints nothing, is named as the cause", async () => {
  const missing = processesOf(macOs({ ps: "/nowhere/ps" }));
  expect(() => missing.isRunning(self)).toThrow(/because \/nowhere\/ps failed/);
  await expect(missing.refreshProcesses()).rejects.toThrow(/because \/nowhere\/ps failed/);
  expect(() => standIn({ ps: "exit 1" }).isRunning(self)).toThrow("ps listed no processes");
});

test("processes are found by a whole variable", async () => {
  const { findProcessesWith, processesWith } = standIn({
    ps: psWith(`  ${pid} node agent.js MARK=abc HOME=/Users/a\n  ${ppid} sh MARK=abcd`),
  });
  expect(await findProcessesWith("MARK", "abc")).toMatchObject([self]);
  expect(processesWith("HOME", "/Users/a")).toMatchObject([self]);
});

test("a program is found by its arguments, its folder and its start", async () => {
  const { findHolder, workingFolderOf, argumentsOf } = standIn({
    ps: psWith(`  ${pid} node /opt/homebrew/bin/agent`),
    lsof: `printf 'p${pid}\\nfcwd\\nn/Users/a/My App\\n'`,
  });
  const holds = ({ cwd, startedAtMs }) => cwd === "/Users/a/My App" && startedAtMs === Date.UTC(2026, 11, 3, 9, 5, 1);
  expect(findHolder((args) => args[1].endsWith("/agent"), holds)).toEqual({ pid });
  expect(findHolder(() => false, holds)).toBeUndefined();
  expect(argumentsOf(pid)).toEqual(["node", "/opt/homebrew/bin/agent"]);
  expect(await workingFolderOf(self)).toBe("/Users/a/My App");
});

test("a lock's holder is the process that has the file open", () => {
  expect(standIn({ lsof: "echo 4711" }).lockHolder("/a.lock")).toEqual({ pid: 4711 });
  expect(standIn({ lsof: "exit 1" }).lockHolder("/a.lock")).toBeUndefined();
});

test.for([
  ["fails", { lsof: "exit 2" }],
  ["hangs", { lsof: "exec /bin/sleep 600", timeoutMs: 300 }],
])("when lsof %s, a session counts as open", ([, behaviour]) => {
  const { lockHolder, findHolder } = standIn({ ps: psWith(`${pid} agent`), ...behaviour });
  expect(lockHolder("/a.lock")).toEqual({ pid: undefined });
  expect(findHolder(Boolean, () => false)).toEqual({ pid: undefined });
});

test("when ps fails, a session counts as open", () => {
  expect(standIn({ ps: "exit 2" }).findHolder(Boolean, () => false)).toEqual({ pid: undefined });
});
