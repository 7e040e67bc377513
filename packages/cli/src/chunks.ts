import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { installedFile } from "@opal/core";

/** What Node's loader uses to run a module's text. It is stable, but missing from Node's types. */
type Compilable = NodeJS.Module & { _compile(source: string, path: string): void };

const CHUNK = /^chunk-.*\.js$/;

let isHolding = false;

/**
 * Lets a long-lived program survive an upgrade. A program loads its chunks when it first needs them, and an upgrade
 * deletes them. This function opens every chunk that is not loaded yet, because an open file stays readable after it is
 * deleted.
 */
export function holdChunks(): void {
  if (isHolding) return;
  isHolding = true;
  const Module = process.getBuiltinModule("node:module");
  const folder = installedFile("");
  const { cache } = Module.createRequire(installedFile("opal.js"));
  const held = new Map<string, number>();
  try {
    for (const name of readdirSync(folder))
      if (CHUNK.test(name) && !cache[join(folder, name)]) held.set(name, openSync(join(folder, name), "r"));
  } catch {
    // An upgrade has already removed the files. Loading a missing chunk later gives an error that explains this.
  }

  function load(name: string, descriptor: number): void {
    const path = join(folder, name);
    const source = readFileSync(descriptor, "utf8");
    held.delete(name);
    closeSync(descriptor);
    const chunk = Object.assign(new Module(path), { filename: path, paths: require.main?.paths ?? [] }) as Compilable;
    cache[path] = chunk;
    try {
      chunk._compile(source, path);
    } catch (error) {
      delete cache[path];
      throw error;
    }
    chunk.loaded = true;
  }

  const requireFromDisk = Module.prototype.require;
  Module.prototype.require = function (this: NodeJS.Module, id: string) {
    const name = basename(id);
    if (this.path !== folder || id !== `./${name}`) return requireFromDisk.call(this, id);
    const descriptor = held.get(name);
    if (descriptor !== undefined) load(name, descriptor);
    // Return the cached chunk directly, because Node's own `require` would first look for its file.
    const loaded = cache[join(folder, name)];
    return loaded ? loaded.exports : requireFromDisk.call(this, id);
  };
}
