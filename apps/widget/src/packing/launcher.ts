// The script that a host runs to start the packed plugin of a typed app.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveBundle } from "../building/code-cache.ts";

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

void serveBundle(beside("app.cjs"), {
  installedIn: beside("."),
  html: () => readFileSync(beside("widget.html"), "utf8"),
});
