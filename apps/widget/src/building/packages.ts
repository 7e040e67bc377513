import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { installedFile, systemCode, VERSION } from "@opal/core";
import { realPath } from "@opal/platform";

/** The packages that an app may borrow from Opal's installation instead of installing them. */
const LENT_PACKAGES = [
  "opal-agents",
  "zod",
  "react",
  "react-dom",
  "@types/react",
  "@types/react-dom",
  "better-sqlite3",
  "better-sqlite3-13",
  "vite",
];

const readManifest = (manifest: string) => JSON.parse(readFileSync(manifest, "utf8"));

export const opalRoot = () => realPath(installedFile(".."));

/** Finds the folder that an import of the package `name` would resolve to from the folder `from`. */
export function packageFolder(name: string, from: string): string | undefined {
  const places = createRequire(join(from, "package.json")).resolve.paths(name) ?? [];
  // Leave out Node's global folders, because neither bundlers nor ES modules look there.
  const ancestors = places.filter((place) => `${from}${sep}`.startsWith(join(dirname(place), sep)));
  return ancestors.map((place) => join(place, name)).find(existsSync);
}

const manifestIn = (app: string, name: string) => join(app, "node_modules", name, "package.json");

/** The files that change when a package is lent to an app, or a package manager takes it away. */
export const lentManifests = (app: string) => LENT_PACKAGES.map((name) => manifestIn(app, name));

/**
 * Lends a package by making a folder of links to its files. `npm install` treats such a folder as a stray package, and
 * removes or replaces it. A single link to the whole package would lead npm into Opal's own tree, where it fails.
 */
function lend(from: string, to: string, lentBy: string): void {
  mkdirSync(dirname(to), { recursive: true });
  const draft = mkdtempSync(join(dirname(to), ".lent-"));
  try {
    const entries = readdirSync(from).filter((entry) => !/^(\.|node_modules$|package\.json$)/.test(entry));
    for (const entry of entries) symlinkSync(join(from, entry), join(draft, entry));
    const { name, type, main, module, browser, types, typesVersions, exports } = readManifest(
      join(from, "package.json"),
    );
    const manifest = { name, version: "0.0.0", lentBy, type, main, module, browser, types, typesVersions, exports };
    writeFileSync(join(draft, "package.json"), JSON.stringify(manifest));
    renameSync(draft, to);
  } catch (error) {
    // ENOTEMPTY means that another server of this app has just lent the same package.
    if (systemCode(error) !== "ENOTEMPTY") throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Lends an app each package that it has not installed itself, so that it builds without an install step. */
export function lendPackages(app: string): void {
  const root = opalRoot();
  if (app.startsWith(join(root, "examples", sep))) return;
  const lender = `${root}@${VERSION}`;
  for (const name of LENT_PACKAGES) {
    const manifest = manifestIn(app, name);
    const { lentBy = lender } = existsSync(manifest) ? readManifest(manifest) : {};
    if (lentBy !== lender) rmSync(dirname(manifest), { recursive: true, force: true });
    if (packageFolder(name, app)) continue;
    const original = name === "opal-agents" ? root : packageFolder(name, root);
    // better-sqlite3 is optional, and is missing where npm could not compile it.
    if (original) lend(realPath(original), dirname(manifest), lender);
  }
}
