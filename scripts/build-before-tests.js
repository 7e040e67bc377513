// Vitest's global setup. Tests run the programs in dist/, so this brings dist/ up to date before each run.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const checkout = join(import.meta.dirname, "..");
const { packageManager } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

function build() {
  // Turbo needs pnpm on the PATH. It is there inside a pnpm script, but need not be for a bare `vitest run`.
  const isUnderPnpm = process.env.npm_config_user_agent?.startsWith("pnpm/");
  const [program, ...args] = isUnderPnpm ? ["pnpm"] : ["npx", "-y", packageManager];
  // The output goes to standard error, so that a reporter's JSON stays valid.
  execFileSync(program, [...args, "build"], { cwd: checkout, stdio: ["ignore", 2, 2] });
}

export function setup(project) {
  // Turbo sets this variable for the tasks that it runs, and its `test` task already depends on the build.
  if (!process.env.TURBO_HASH) build();
  project.onTestsRerun(build);
}
