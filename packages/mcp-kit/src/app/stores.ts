import { statSync } from "node:fs";
import { AppStore } from "@opal/store";
import { prepareStorage } from "./projects.ts";

const opened = new Map<string, { inode: number | undefined; store: AppStore }>();
const opening = new Map<string, Promise<AppStore>>();

const inodeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;

async function open(projectDir: string, path: string): Promise<AppStore> {
  const store = await AppStore.open(prepareStorage(projectDir, path));
  opened.set(path, { inode: inodeOf(path), store });
  return store;
}

/** Opens the store at a path in a project, and creates it if it does not exist. */
export function openStore(projectDir: string, path: string): Promise<AppStore> {
  const known = opened.get(path);
  // Reuse an open store only if its file is still there. After `git clean`, writes to it would be acknowledged but
  // lost.
  if (known && known.inode === inodeOf(path)) return Promise.resolve(known.store);
  const pending = opening.get(path) ?? open(projectDir, path).finally(() => opening.delete(path));
  opening.set(path, pending);
  return pending;
}

let empty: AppStore | undefined;

/** Opens the store if it exists, and otherwise an empty one in memory, so that reads and previews create no files. */
export async function openStoreIfThere(projectDir: string, path: string): Promise<AppStore> {
  if (inodeOf(path) !== undefined) return openStore(projectDir, path);
  empty ??= AppStore.empty();
  return empty;
}
