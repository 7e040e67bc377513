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

const LENT = [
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

const read = (manifest: string) => JSON.parse(readFileSync(manifest, "utf8"));

export const opalRoot = () => realPath(installedFile(".."));

/** The folder that an import of this package finds from inside a folder. */
export function packageFolder(name: string, from: string): string | undefined {
  const places = createRequire(join(from, "package.json")).resolve.paths(name) ?? [];
  // The rest are Node's global folders, where neither bundlers nor ES modules look.
  const above = places.filter((place) => `${from}${sep}`.startsWith(join(dirname(place), sep)));
  return above.map((place) => join(place, name)).find(existsSync);
}

const manifestIn = (app: string, name: string) => join(app, "node_modules", name, "package.json");

/** The files that change when a package is lent to an app, or a package manager takes it away. */
export const lentManifests = (app: string) => LENT.map((name) => manifestIn(app, name));

/**
 * A folder of links to a package's files. Given one link to the package, `npm install` walks into Opal's own tree
 * and fails there. This it takes for a stray package, and removes or replaces.
 */
function lend(from: string, to: string, lentBy: string): void {
  mkdirSync(dirname(to), { recursive: true });
  const draft = mkdtempSync(join(dirname(to), ".lent-"));
  try {
    const entries = readdirSync(from).filter((entry) => !/^(\.|node_modules$|package\.json$)/.test(entry));
    for (const entry of entries) symlinkSync(join(from, entry), join(draft, entry));
    const { name, type, main, module, browser, types, typesVersions, exports } = read(join(from, "package.json"));
    const manifest = { name, version: "0.0.0", lentBy, type, main, module, browser, types, typesVersions, exports };
    writeFileSync(join(draft, "package.json"), JSON.stringify(manifest));
    renameSync(draft, to);
  } catch (error) {
    // Another server of this app was first.
    if (systemCode(error) !== "ENOTEMPTY") throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Puts into an app's node_modules what it has not installed itself, so that it builds with no install step. */
export function lendPackages(app: string): void {
  const root = opalRoot();
  if (app.startsWith(join(root, "examples", sep))) return;
  const lender = `${root}@${VERSION}`;
  for (const name of LENT) {
    const manifest = manifestIn(app, name);
    const { lentBy = lender } = existsSync(manifest) ? read(manifest) : {};
    if (lentBy !== lender) rmSync(dirname(manifest), { recursive: true, force: true });
    if (packageFolder(name, app)) continue;
    const own = name === "opal-agents" ? root : packageFolder(name, root);
    // better-sqlite3 is optional, and is missing where npm could not compile it.
    if (own) lend(realPath(own), dirname(manifest), lender);
  }
}
