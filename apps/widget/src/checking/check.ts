import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type JsonFlag, print } from "@opal/cli";
import { connectApp } from "../connection.ts";
import { findApp, projectFolder, type SourceFlags } from "../source.ts";
import { probesOf, Skipped } from "./probes.ts";

interface Finding {
  name: string;
  status: "passed" | "failed" | "skipped";
  detail: string;
}

const STATUS_LABELS = { passed: "ok  ", failed: "FAIL", skipped: "skip" };

async function runProbe(name: string, probe: () => Promise<string>): Promise<Finding> {
  try {
    return { name, status: "passed", detail: await probe() };
  } catch (error) {
    return { name, status: error instanceof Skipped ? "skipped" : "failed", detail: (error as Error).message };
  }
}

/** Runs `opal widget check`: starts the app, runs every probe and prints the findings. */
export async function check(folder: string | undefined, flags: SourceFlags & JsonFlag & { project?: string }) {
  const app = findApp(folder, flags);
  const project = projectFolder(flags.project ?? mkdtempSync(join(tmpdir(), "opal-check-")));
  const checks: Finding[] = [];
  try {
    const protocolErrors: Error[] = [];
    const client = await connectApp(app, project, { onProtocolError: (error) => protocolErrors.push(error) });
    for (const [name, probe] of Object.entries(probesOf(client, protocolErrors)))
      checks.push(await runProbe(name, probe));
    await client.close();
  } finally {
    if (!flags.project) rmSync(project, { recursive: true, force: true });
  }
  const ok = checks.every(({ status }) => status !== "failed");
  if (!ok) process.exitCode = 1;
  await print(flags, { ok, checks }, () =>
    checks.map(({ name, status, detail }) => `${STATUS_LABELS[status]}  ${name.padEnd(10)}  ${detail}`).join("\n"),
  );
}
