import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLine, programCommand } from "@opal/core";
import { type Benchmark, race } from "./benchmark.ts";

const SESSIONS = 5000;
const PROJECTS = 50;

const STAT_ALL = `
  const { readdirSync, statSync } = require("node:fs");
  const walk = (folder) => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) (entry.isDirectory() ? walk : statSync)(folder + "/" + entry.name);
  };
  process.argv.slice(1).forEach(walk);`;

/** Times a sync that has nothing to do, because every session already has its twin. */
export const sync: Benchmark = async ({ home, env, project }) => {
  const projects = join(home, ".claude/projects");
  for (let index = 0; index < SESSIONS; index++) {
    const folder = join(projects, `project-${index % PROJECTS}`);
    const prompt = {
      type: "user",
      uuid: randomUUID(),
      parentUuid: null,
      cwd: project,
      message: { role: "user", content: `Task ${index}` },
    };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${randomUUID()}.jsonl`), jsonLine(prompt));
  }
  const [node, opal] = programCommand("opal");
  const run = (...args: string[]) => execFileSync(node, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
  const syncAll = (expected: "created" | "unchanged") => {
    const count = JSON.parse(run(opal, "session", "sync", "--all", "--json"))[expected];
    if (count !== SESSIONS) throw new Error(`${count} sessions were ${expected}, not ${SESSIONS}.`);
  };
  syncAll("created");
  const times = await race(15, {
    opal: () => syncAll("unchanged"),
    originals: () => run("-e", STAT_ALL, projects),
    both: () => run("-e", STAT_ALL, projects, join(home, ".codex/sessions")),
  });
  const shared = { what: "sync of 5,000 sessions, nothing to do", unit: "ms", opal: times.opal, target: { atMost: 4 } };
  return [
    { ...shared, baseline: { name: "stat the sessions and their twins", value: times.both } },
    { ...shared, baseline: { name: "stat the sessions alone", value: times.originals } },
  ];
};
