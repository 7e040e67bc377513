import { OpalError } from "@opal/core";
import { type Distribution, vendors } from "@opal/vendors";
import { PLAYWRIGHT_PROGRAM } from "../homes/browser.ts";

interface Runtime {
  /** The names that the runtime's program may have. Opal's own installation uses the first. */
  programs: [string, ...string[]];
  source: Distribution | { registry: "standalone"; package: string; version: string };
}

const OLDEST_PYTHON = "3.12";

export const runtimes = new Map<string, Runtime>([
  ...[...vendors].flatMap(([name, { command, distribution }]): [string, Runtime][] =>
    distribution ? [[name, { programs: [command[0]], source: distribution }]] : [],
  ),
  [
    "python",
    {
      programs: ["python3", "python", "python3.14", "python3.13", "python3.12"],
      source: { registry: "standalone", package: "cpython", version: "3.12.13" },
    },
  ],
  [
    "playwright",
    { programs: [PLAYWRIGHT_PROGRAM], source: { registry: "npm", package: "@playwright/mcp", version: "0.0.86" } },
  ],
]);

export function findRuntime(name: string): Runtime {
  const runtime = runtimes.get(name);
  if (runtime) return runtime;
  const vendor = vendors.get(name);
  if (vendor)
    throw new OpalError("unsupported", `Opal cannot install ${vendor.title}.`, {
      hint: `Run \`${vendor.installHint}\`.`,
    });
  throw new OpalError("not_found", `There is no runtime called ${JSON.stringify(name)}.`, {
    hint: `Use one of ${[...runtimes.keys()].join(", ")}.`,
  });
}

/** Says why this version is unsuitable, if it is. Any version satisfies a tag such as `latest`. */
export function versionProblem(name: string, version: string, wanted = ""): string | undefined {
  if (/^\d/.test(wanted)) return `${version}.`.startsWith(`${wanted}.`) ? undefined : `is ${version}, not ${wanted}`;
  const tooOld = name === "python" && version.localeCompare(OLDEST_PYTHON, "en", { numeric: true }) < 0;
  return tooOld ? `is ${version}, older than ${OLDEST_PYTHON}` : undefined;
}
