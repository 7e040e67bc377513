import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPath, realPathIfExists } from "@opal/platform";

/** A linked worktree's `.git` is a file that leads, by way of `commondir`, to the repository. */
function repositoryOf(checkout: string): string {
  const marker = join(checkout, ".git");
  if (statSync(marker).isDirectory()) return checkout;
  const gitFolder = resolve(checkout, /^gitdir: (.*)$/m.exec(readFileSync(marker, "utf8"))?.[1]?.trim() ?? "");
  if (!existsSync(join(gitFolder, "commondir"))) return checkout;
  const common = realPath(resolve(gitFolder, readFileSync(join(gitFolder, "commondir"), "utf8").trim()));
  return basename(common) === ".git" ? dirname(common) : common;
}

/** What names a folder's project: the root of its git repository, which worktrees share, or else the folder itself. */
export function projectRoot(folder: string): string {
  const checkout = checkoutOf(folder);
  return checkout ? repositoryOf(checkout) : realFolder(folder);
}

export const inRepository = (folder: string) => checkoutOf(folder) !== undefined;

const realFolder = (folder: string) => realPathIfExists(folder);

function checkoutOf(folder: string): string | undefined {
  for (let at = realFolder(folder); ; at = dirname(at)) {
    if (existsSync(join(at, ".git"))) return at;
    if (at === dirname(at)) return undefined;
  }
}
