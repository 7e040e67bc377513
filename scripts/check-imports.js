// Checks the workspace's layering. pnpm and the type checker already refuse an import that a package does not declare,
// and Biome refuses files that import each other. This script checks which packages may be imported, that no relative
// path leaves its package, and that an app's folders import each other in one direction only.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** What each package may use. It may also use whatever those may use. */
const PACKAGE_MAY_USE = {
  platform: [],
  core: ["platform"],
  store: ["core"],
  cli: ["core"],
  git: ["core"],
  testkit: ["core"],
  "agent-client": ["core"],
  session: ["store"],
  "mcp-kit": ["store"],
  vendors: ["agent-client", "session"],
  client: ["vendors"],
  daemon: ["cli", "client", "store"],
};

const members = (group) => readdirSync(group).filter((name) => existsSync(join(group, name, "package.json")));
const [apps, packages] = [members("apps"), members("packages")];

const reachedFrom = (name) => (PACKAGE_MAY_USE[name] ?? []).flatMap((each) => [each, ...reachedFrom(each)]);

function allowed(group, name) {
  if (group === "packages") return reachedFrom(name);
  return name === "opal" ? [...packages, ...apps] : packages.filter((each) => each !== "testkit");
}

/** Every import in a package's source, types included. `target` is the file that a relative import leads to. */
function importsOf(folder) {
  const sources = readdirSync(join(folder, "src"), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return sources.flatMap((name) => {
    const file = join(folder, "src", name);
    return [...readFileSync(file, "utf8").matchAll(/(?:from |import ?\(?)"([^"]+)"/g)].map(([, specifier]) => ({
      file,
      specifier,
      target: specifier.startsWith(".") ? join(dirname(file), specifier) : undefined,
    }));
  });
}

function* layeringFaults(group, name) {
  const folder = join(group, name);
  for (const { file, specifier, target } of importsOf(folder)) {
    const workspace = /^@opal\/([\w-]+)/.exec(specifier)?.[1];
    if (workspace && !allowed(group, name).includes(workspace)) yield `${file} may not import ${specifier}`;
    if (target && target !== "package.json" && relative(folder, target).startsWith(".."))
      yield `${file} reaches outside its package for ${specifier}`;
  }
}

/** A part is a folder or a file that lies directly in `src`. Each circle is shown by the imports that make it. */
function* circles(folder) {
  const partOf = (path) => relative(join(folder, "src"), path).split("/")[0];
  const edges = importsOf(folder).filter(({ file, target }) => target && partOf(file) !== partOf(target));
  const finished = new Set();
  function* visit(part, trail) {
    const start = trail.findIndex(({ file }) => partOf(file) === part);
    if (start !== -1) {
      const steps = trail.slice(start).map(({ file, specifier }) => `\n  ${file} imports ${specifier}`);
      yield `The folders of ${folder} import each other in a circle:${steps.join("")}`;
      return;
    }
    if (finished.has(part)) return;
    const byTarget = new Map(
      edges.filter(({ file }) => partOf(file) === part).map((edge) => [partOf(edge.target), edge]),
    );
    for (const [next, edge] of byTarget) yield* visit(next, [...trail, edge]);
    finished.add(part);
  }
  for (const { file } of edges) yield* visit(partOf(file), []);
}

const found = [
  ...apps.flatMap((name) => [...layeringFaults("apps", name), ...circles(join("apps", name))]),
  ...packages.flatMap((name) => [...layeringFaults("packages", name)]),
  ...circles("packages/mcp-kit"),
];
for (const fault of found) console.error(fault);
process.exitCode = found.length ? 1 : 0;
