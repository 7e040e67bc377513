import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Env } from "@opal/core";
import { asObject, namesIn, objectInFile } from "@opal/session/for-vendors";
import { geminiHome } from "../home.ts";

const OWNER_FILE = ".project_root";

/** The folder in which Gemini keeps one folder for each project. */
export const projectsFolder = (env: Env) => join(geminiHome(env), "tmp");

export const projectHash = (cwd: string) => createHash("sha256").update(cwd).digest("hex");

const textIn = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").trim() : undefined);

/** The names of the projects' folders, by the projects' paths. */
const registry = (env: Env) => asObject(objectInFile(join(geminiHome(env), "projects.json")).projects);

/** The folder in which Gemini looks for a project's sessions, or will once it is claimed. */
export function chatsFolder(cwd: string, env: Env): string {
  const bases = [projectsFolder(env), join(geminiHome(env), "history")];
  const owners = (slug: string) => bases.flatMap((base) => textIn(join(base, slug, OWNER_FILE)) ?? []);
  const isAvailable = (slug: string) => owners(slug).every((owner) => owner === cwd);
  const slugs = registry(env);
  const registered = slugs[cwd];
  const folder = (slug: string) => join(projectsFolder(env), slug, "chats");

  if (typeof registered === "string" && /^[a-z0-9-]+$/.test(registered) && isAvailable(registered)) {
    return folder(registered);
  }
  const claimed = bases.flatMap((base) => namesIn(base)).find((slug) => owners(slug).includes(cwd));
  if (claimed) return folder(claimed);
  const words = basename(cwd)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-") ?? "project";
  for (let count = 0; ; count++) {
    const slug = count ? `${stem}-${count}` : stem;
    if (isAvailable(slug) && !Object.values(slugs).includes(slug)) return folder(slug);
  }
}

const ownerFile = (session: string) => join(dirname(session), "..", OWNER_FILE);

/** Marks a session's folder as the project's. Gemini then enters it in its registry, which only it writes. */
export function claimFolder(session: string, cwd: string): void {
  if (!existsSync(ownerFile(session))) writeFileSync(ownerFile(session), cwd);
}

/** The project that a session belongs to. The session itself holds only the `hash` of its path. */
export function projectOf(session: string, hash: unknown, env: Env): string | undefined {
  return textIn(ownerFile(session)) || Object.keys(registry(env)).find((cwd) => projectHash(cwd) === hash);
}
