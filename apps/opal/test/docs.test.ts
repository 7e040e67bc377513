import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { errorStatus, loadConfig } from "@opal/core";
import { examplesIn, runExamples, say, writeFile } from "@opal/testkit";
import { test } from "@opal/testkit/fixture";
import { vendors } from "@opal/vendors";
import { expect } from "vitest";
import { gitIn } from "./conversations.ts";

const root = fileURLToPath(new URL("../../../", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const { packageManager } = JSON.parse(read("package.json"));

// An unpinned `npx -y pnpm` takes the newest release, which may refuse to run the pinned one.
test("the README, the docs, CI and the lockfile use exactly the pinned pnpm", () => {
  const named = (path) => new Set(read(path).match(/(?<=npx (?:-y )?)pnpm[\w@.]*/g));
  for (const path of ["README.md", "docs/development.md", ".ci/run"])
    expect(named(path), path).toEqual(new Set([packageManager]));
  expect(pages.flatMap((page) => [...named(page)]).filter((name) => name !== packageManager)).toEqual([]);
  expect(read("pnpm-lock.yaml")).toContain(`pnpm:\n        specifier: ${packageManager.split("@")[1]}\n`);
});

test("the README's commands work as printed", { timeout: 180_000 }, async ({ world }) => {
  await gitIn(world)("init");
  await gitIn(world)("config", "user.name", "Ann");
  await gitIn(world)("config", "user.email", "ann@localhost");
  world.write("project/test.sh", "test -f fix.txt\n");
  await gitIn(world)("add", ".");
  await gitIn(world)("commit", "--message", "Start");
  for (const model of [world.models.claude, world.models.codex])
    model.script([writeFile("fix.txt", "fixed\n")], [say("Fixed the test.")]);
  world.write("project/parser.ts", "export const parse = JSON.parse;\n");
  await gitIn(world)("add", "--intent-to-add", ".");
  world.models.codex.script([say("It trusts its input.")]);
  world.models.claude.script([say("Nearly done.")]);
  const printed = await runExamples(world, "README.md", {
    // These three are what `.ci/run` and the package check run.
    ...{
      [`npx -y ${packageManager} demo`]: ":",
      [`npx -y ${packageManager} test`]: ":",
      'npm install -g --allow-git=root "git+file://$PWD"': ":",
    },
    "'npm test'": "'sh test.sh'",
    "task-1a2b": "$(opal status | grep -o 'task-[0-9a-f]*' | sed -n 1p)",
    // These need a person at the terminal.
    ...{
      "opal setup": "opal setup --yes",
      "opal resume --in codex": "opal resume --in codex --help",
      "opal ui": "opal ui --help",
    },
  });
  expect(printed).toMatch(/Set up: .*It trusts its input.*builder.*Nearly done/s);
  expect(world.models.codex.requests.at(-1).prompt).toContain("JSON.parse");
  expect(await gitIn(world)("show", "HEAD:fix.txt")).toBe("fixed");
});

test("the upkeep page's commands work, and change nothing", async ({ world }) => {
  await world.json(["setup", "--yes"]);
  expect(await runExamples(world, "docs/upkeep.md")).toMatch(/hooks +in place.*Nothing to reclaim.*Would be removed/s);
  expect((await world.json(["setup"])).changes).toEqual([]);
});

test("every page's shell examples are run by a test, and every config.toml is valid", ({ world }) => {
  const tests = readdirSync(join(root, "apps"))
    .flatMap((app) => readdirSync(join(root, "apps", app, "test")).map((name) => `apps/${app}/test/${name}`))
    .flatMap((path) => (path.endsWith(".test.ts") ? read(path) : []))
    .join("");
  const run = [...tests.matchAll(/runExamples\(\s*\w+,\s*"(.*?)"/g)].map(([, page]) => page);
  expect(pages.filter((page) => examplesIn(page, "sh").length && !run.includes(page))).toEqual([]);
  for (const example of pages.flatMap((page) => examplesIn(page, "toml"))) {
    world.configure(example);
    expect(() => loadConfig(world.env.OPAL_HOME), example).not.toThrow();
  }
});

test("every link leads to a file and a heading, and the README lists every page", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

test("the docs have the tested versions and every error code", () => {
  for (const { title, distribution } of [...vendors.values()].filter(({ terminal }) => terminal))
    expect(read("docs/tested.md")).toContain(`| ${title} | ${distribution.version} |`);
  expect(Object.keys(errorStatus).filter((code) => !read("docs/configuration.md").includes(`\`${code}\``))).toEqual([]);
});
