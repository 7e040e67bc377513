import { readFileSync } from "node:fs";
import { pathWithOpal } from "./command.ts";
import type { World } from "./world.ts";

/** Returns a page's code blocks in one language. `page` is a path from the checkout's root. */
export function examplesIn(page: string, language: string): string[] {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].flatMap(([, tag, code = ""]) => (tag === language ? code : []));
}

/**
 * Runs all of a page's shell examples as one script in the world's project, and returns what it printed. It throws at
 * the first command that fails. `fill` maps texts in the examples, such as placeholders, to their replacements.
 */
export async function runExamples(world: World, page: string, fill: Record<string, string> = {}): Promise<string> {
  let script = examplesIn(page, "sh").join("");
  for (const [text, value] of Object.entries(fill)) {
    if (!script.includes(text)) throw new Error(`No example of ${page} has ${JSON.stringify(text)}.`);
    script = script.replaceAll(text, () => value);
  }
  const opening = `trap 'echo "Failed: $BASH_COMMAND" >&2' ERR\n`;
  const env = { PATH: pathWithOpal(world) };
  const { stdout, stderr, exitCode } = await world.run(["bash", "-Eeuo", "pipefail", "-c", opening + script], { env });
  if (exitCode !== 0) throw new Error(`An example of ${page} failed:\n${stdout}\n${stderr}`);
  return String(stdout);
}
